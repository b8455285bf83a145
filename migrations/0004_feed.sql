-- The feed of results: every finished game once, in one order, with a cursor for each consumer.

CREATE TABLE match.feed (
    game_id uuid PRIMARY KEY REFERENCES match.games ON DELETE CASCADE,
    -- Given after the row's commit, by one statement at a time. A number taken before the commit could come into view
    -- after a higher one, and a cursor would skip it.
    position bigint UNIQUE,
    stored_at timestamptz NOT NULL DEFAULT now()
);
CREATE SEQUENCE match.feed_positions;

CREATE TABLE match.feed_cursors (
    consumer text PRIMARY KEY,
    -- Every game up to here has been delivered or set aside.
    position bigint NOT NULL DEFAULT 0,
    -- The one replica that delivers to this consumer.
    owner uuid REFERENCES match.nodes ON DELETE SET NULL
);
INSERT INTO match.feed_cursors (consumer) VALUES ('leaderboard');

-- Games that a consumer has refused, or that cannot be read.
CREATE TABLE match.feed_set_aside (
    consumer text REFERENCES match.feed_cursors ON DELETE CASCADE,
    game_id uuid REFERENCES match.games ON DELETE CASCADE,
    reason text NOT NULL,
    retry_at timestamptz NOT NULL DEFAULT now() + interval '1 minute',
    PRIMARY KEY (game_id, consumer)
);

-- Release 1 writes no feed and reads only match.outbox. The triggers keep both true, whichever release stores or
-- delivers a game, so that the two can run side by side and an upgrade can be rolled back.
CREATE FUNCTION match.post_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match.feed (game_id) VALUES (NEW.id);
    INSERT INTO match.outbox (game_id) VALUES (NEW.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER post_game AFTER INSERT ON match.games FOR EACH ROW EXECUTE FUNCTION match.post_game();

CREATE FUNCTION match.trim_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        DELETE FROM match.outbox WHERE game_id = OLD.game_id;
    ELSE
        DELETE FROM match.outbox WHERE game_id = ANY(ARRAY(
            SELECT game_id FROM match.feed
            WHERE position > OLD.position AND position <= NEW.position
              AND NOT EXISTS (SELECT FROM match.feed_set_aside refused
                              WHERE refused.game_id = feed.game_id AND consumer = NEW.consumer)));
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER trim_outbox AFTER UPDATE OF position ON match.feed_cursors
    FOR EACH ROW WHEN (NEW.consumer = 'leaderboard') EXECUTE FUNCTION match.trim_outbox();
CREATE TRIGGER trim_outbox AFTER DELETE ON match.feed_set_aside
    FOR EACH ROW WHEN (OLD.consumer = 'leaderboard') EXECUTE FUNCTION match.trim_outbox();

-- The feed begins with the games that the leaderboard has yet to confirm.
INSERT INTO match.feed (game_id) SELECT game_id FROM match.outbox;
