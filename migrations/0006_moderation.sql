-- Accounts that can change and end; bans, mutes and revoked tokens; kept chat, and reports.

ALTER TABLE match.players
    -- Who vouches for the player, and their id there.
    ADD provider text,
    ADD subject text,
    -- The SHA-256 of the recovery code.
    ADD recovery_hash bytea,
    ADD former_names text[] NOT NULL DEFAULT '{}',
    -- The operator chose the name, and the provider's nickname does not replace it.
    ADD name_locked boolean NOT NULL DEFAULT false,
    -- Release 1 would let such a player register.
    ADD CONSTRAINT provider_or_password CHECK (provider IS NULL OR password_hash IS NULL) NOT VALID;
CREATE UNIQUE INDEX provider_subjects ON match.players (provider, subject) WHERE provider IS NOT NULL;
CREATE INDEX players_by_name ON match.players (name_key COLLATE "C");

CREATE FUNCTION match.keep_former_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.former_names := array_remove(array_remove(OLD.former_names, OLD.name), NEW.name) || OLD.name;
    NEW.former_names := NEW.former_names[cardinality(NEW.former_names) - 19:];
    RETURN NEW;
END $$;
CREATE TRIGGER keep_former_name BEFORE UPDATE OF name ON match.players
    FOR EACH ROW WHEN (NEW.name <> OLD.name) EXECUTE FUNCTION match.keep_former_name();

-- Every replica holds a copy in memory, and asks for the rows with a higher version. A row outlives its player.
CREATE TABLE match.restrictions (
    player_id uuid PRIMARY KEY,
    version bigint NOT NULL UNIQUE,
    -- Tokens that expire up to this second are revoked. A token has no room to say when it was issued.
    revoked_through bigint NOT NULL DEFAULT 0,
    -- These two are 'infinity' when they are for good.
    banned_until timestamptz,
    muted_until timestamptz,
    ban_reason text NOT NULL DEFAULT '',
    mute_reason text NOT NULL DEFAULT '',
    -- Whose chat this player has chosen not to see.
    muted_players uuid[] NOT NULL DEFAULT '{}'
);

-- The lock is held until the commit, so versions come into view in rising order. The clock keeps them rising after
-- a failover or a restored backup has lost some.
CREATE FUNCTION match.number_restriction() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_LEVEL = 'STATEMENT' THEN
        PERFORM pg_advisory_xact_lock(hashtext('match.restrictions'));
        RETURN NULL;
    END IF;
    NEW.version := greatest((SELECT max(version) + 1 FROM match.restrictions),
                            (extract(epoch FROM clock_timestamp()) * 1000000)::bigint);
    RETURN NEW;
END $$;
CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE ON match.restrictions
    FOR EACH STATEMENT EXECUTE FUNCTION match.number_restriction();
CREATE TRIGGER number_restriction BEFORE INSERT OR UPDATE ON match.restrictions
    FOR EACH ROW EXECUTE FUNCTION match.number_restriction();

-- Each --token-lifetime that a replica has run with. A replica renews its row once a minute.
CREATE TABLE match.token_lifetimes (
    seconds bigint PRIMARY KEY,
    used_at timestamptz NOT NULL DEFAULT now()
);

-- Revokes every token that can have been issued to a player by the second _now. Later ones are made to expire after
-- the second that this returns. The 5 s cover clocks that differ, and calls that have read the row as it was.
CREATE FUNCTION match.revoke_tokens(_player uuid, _now bigint) RETURNS bigint LANGUAGE sql AS $$
    INSERT INTO match.restrictions AS stored (player_id, revoked_through)
    SELECT _player, _now + 5 + max(seconds - greatest(0, extract(epoch FROM now() - used_at)::bigint - 120))
    FROM match.token_lifetimes
    ON CONFLICT (player_id) DO UPDATE SET revoked_through = greatest(excluded.revoked_through, stored.revoked_through + 1)
    RETURNING revoked_through
$$;

-- Who has sat at which table, and under what name. A deletion erases only that name from what others wrote there.
CREATE TABLE match.sittings (
    player_id uuid,
    table_id uuid,
    name text,
    sat_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (player_id, table_id, name)
);
CREATE INDEX sittings_by_age ON match.sittings (sat_at);

CREATE FUNCTION match.note_sitting() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match.sittings (player_id, table_id, name)
    SELECT id, NEW.table_id, name FROM match.players WHERE id = NEW.player_id ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER note_sitting AFTER INSERT ON match.seats FOR EACH ROW EXECUTE FUNCTION match.note_sitting();
INSERT INTO match.sittings (player_id, table_id, name)
SELECT id, table_id, name FROM match.seats JOIN match.players ON id = player_id;

CREATE TABLE match.chat (
    id bigint GENERATED ALWAYS AS IDENTITY,
    -- No foreign key, since a line outlives its speaker while a report about them is open.
    player_id uuid NOT NULL,
    table_id uuid NOT NULL,
    seq bigint NOT NULL,
    seat integer NOT NULL,
    text text NOT NULL,
    said_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (player_id, id)
);
CREATE INDEX chat_by_table ON match.chat (table_id, said_at);
CREATE INDEX chat_by_age ON match.chat (said_at);

CREATE TABLE match.reports (
    -- A version 7 UUID, so ids sort by time.
    id uuid PRIMARY KEY,
    table_id uuid NOT NULL,
    seat integer NOT NULL,
    reporter_id uuid NOT NULL,
    reported_id uuid NOT NULL,
    reason text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- When it was last made again, or else created_at.
    repeated_at timestamptz NOT NULL DEFAULT now(),
    closed_at timestamptz,
    resolution text NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX one_open_report ON match.reports (reporter_id, reported_id, table_id) WHERE closed_at IS NULL;
CREATE INDEX open_reports ON match.reports (id) WHERE closed_at IS NULL;
CREATE INDEX reports_by_table ON match.reports (table_id);
CREATE INDEX reports_by_reporter ON match.reports (reporter_id);
CREATE INDEX reports_by_reported ON match.reports (reported_id);

-- Deleted players whose names are still being taken out of tables, games, chat and the leaderboard.
CREATE TABLE match.erasures (
    player_id uuid PRIMARY KEY,
    -- The names that they have had. It is emptied after the first pass.
    names text[] NOT NULL,
    -- Open tables that still hold the name, for their owners to rewrite.
    open_tables uuid[] NOT NULL DEFAULT '{}',
    -- The games up to this id have been searched.
    searched_to uuid NOT NULL,
    deleted_at timestamptz NOT NULL DEFAULT now(),
    due_at timestamptz NOT NULL DEFAULT now()
);
