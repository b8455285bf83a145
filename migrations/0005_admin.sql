-- The admin service: its keys and audit log, what it tells every replica, and more kinds of entry in the feed.

-- Games from before the feed go below position 0, where the leaderboard's cursor began, since it has had them.
-- This comes first, while no lock keeps a running replica from storing games.
INSERT INTO match.feed (game_id, position, stored_at)
SELECT id, -row_number() OVER (ORDER BY id DESC),
       to_timestamp(('x' || left(replace(id::text, '-', ''), 12))::bit(48)::bigint / 1000.0)
FROM (SELECT id FROM match.games WHERE NOT EXISTS (SELECT FROM match.feed WHERE game_id = id)
      -- Skips a game that a running replica deletes meanwhile, which would fail the foreign key.
      FOR KEY SHARE) AS older;

CREATE TABLE match.admin_keys (
    name text PRIMARY KEY,
    role text NOT NULL,
    -- The SHA-256 of a random secret.
    hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

-- An entry is written before its call runs, confirmed after it, and removed if the call is refused.
CREATE TABLE match.audit_log (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    key_name text NOT NULL,
    role text NOT NULL,
    call text NOT NULL,
    request text NOT NULL,
    ids uuid[] NOT NULL,
    confirmed boolean NOT NULL DEFAULT false
);
CREATE INDEX audit_log_by_key ON match.audit_log (key_name, id);
CREATE INDEX audit_log_by_id ON match.audit_log USING gin (ids);

-- The calls of SeatPlayers. A row outlives its table, so that a late repeat seats nobody again.
CREATE TABLE match.bookings (
    table_id uuid PRIMARY KEY,
    idempotency_key text CONSTRAINT one_booking_each UNIQUE,
    -- A hash of the request, which a repeat must match.
    fingerprint bytea NOT NULL,
    label text NOT NULL
);

CREATE TABLE match.switches_off (name text PRIMARY KEY);

CREATE TABLE match.announcements (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    text text NOT NULL,
    ends_at timestamptz NOT NULL
);

ALTER TABLE match.games ADD table_id uuid;

-- An entry's id is that of its game, of its closed table, or a hash of its voided game's.
ALTER TABLE match.feed RENAME game_id TO id;
ALTER TABLE match.feed
    DROP CONSTRAINT feed_game_id_fkey,
    ADD kind text NOT NULL DEFAULT 'settled',
    ADD table_id uuid,
    ADD voided_game uuid,
    ADD reason text,
    ADD game_abandoned boolean,
    -- Random, and given with the position. A restored backup gives out the same positions again, but not these.
    ADD stamp uuid;
CREATE INDEX feed_notices ON match.feed (stored_at) WHERE kind <> 'settled';

-- The last entry that --keep-games has deleted. A reader behind it has missed something.
CREATE TABLE match.feed_start (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    position bigint NOT NULL,
    stamp uuid NOT NULL
);
INSERT INTO match.feed_start (position, stamp)
SELECT least(min(position), 1) - 1, gen_random_uuid() FROM match.feed;

ALTER TABLE match.feed_set_aside
    DROP CONSTRAINT feed_set_aside_game_id_fkey,
    ADD FOREIGN KEY (game_id) REFERENCES match.feed ON DELETE CASCADE;

CREATE OR REPLACE FUNCTION match.post_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match.feed (id, table_id) VALUES (NEW.id, NEW.table_id);
    INSERT INTO match.outbox (game_id) VALUES (NEW.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE FUNCTION match.forget_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM match.feed WHERE id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER forget_game AFTER DELETE ON match.games FOR EACH ROW EXECUTE FUNCTION match.forget_game();

CREATE OR REPLACE FUNCTION match.trim_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        DELETE FROM match.outbox WHERE game_id = OLD.game_id;
    ELSE
        DELETE FROM match.outbox WHERE game_id = ANY(ARRAY(
            SELECT id FROM match.feed
            WHERE position > OLD.position AND position <= NEW.position
              AND NOT EXISTS (SELECT FROM match.feed_set_aside refused
                              WHERE refused.game_id = feed.id AND consumer = NEW.consumer)));
    END IF;
    RETURN NULL;
END $$;
