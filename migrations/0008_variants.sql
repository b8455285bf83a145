-- What a client has to know to play at the table. The lobby lists it only to those that do.
ALTER TABLE match.tables ADD COLUMN rules_version integer NOT NULL DEFAULT 1;

-- The quick-match tickets of every game. Release 1 matches each row of match.tickets as classic, so only classic
-- tickets go there. That table is a child of this one: a query here sees both, and a query there sees no variant.
CREATE TABLE match.queue (
    player_id uuid PRIMARY KEY,
    name text NOT NULL,
    registered boolean NOT NULL,
    rating integer NOT NULL,
    wait_for_ready boolean NOT NULL,
    queued_at timestamptz NOT NULL DEFAULT now(),
    seen_at timestamptz NOT NULL DEFAULT now(),
    -- The number of a doudizhu.v1.Variant.
    variant integer NOT NULL,
    gave_rules_version boolean NOT NULL
);

ALTER TABLE match.tickets
    ADD COLUMN variant integer NOT NULL DEFAULT 1,
    ADD COLUMN gave_rules_version boolean NOT NULL DEFAULT false;
ALTER TABLE match.tickets INHERIT match.queue;
