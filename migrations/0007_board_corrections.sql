-- Variants, past periods, and what it takes to correct a board. Release 0.1.0 leaves every new column at its default.

-- In the order that a settlement takes them.
LOCK leaderboard.receipts, leaderboard.games, leaderboard.seats;

-- Variants are numbered from 0, which is classic.
ALTER TABLE leaderboard.games
    ADD variant         integer NOT NULL DEFAULT 0,
    ADD wilds           text    NOT NULL DEFAULT '',
    ADD open_factor     integer NOT NULL DEFAULT 0,
    ADD handicap        integer NOT NULL DEFAULT 0,
    ADD bomb_multiplier bigint  NOT NULL DEFAULT 0;
CREATE INDEX games_by_id ON leaderboard.games (game_id);

-- The last four are set for a ranked game, unless release 0.1.0 stored it.
ALTER TABLE leaderboard.seats
    ADD open_factor        integer NOT NULL DEFAULT 0,
    ADD rating_change      double precision,
    ADD uncertainty_change double precision,
    ADD against_newcomers  boolean,
    -- The game looks thrown, and does not count on the ranked board.
    ADD withheld           boolean;

-- A void game keeps its receipt and leaves the history.
CREATE TABLE leaderboard.voids (
    game_id uuid PRIMARY KEY
);

-- Their standings are kept under the board's number plus 1000, which no request can name.
CREATE TABLE leaderboard.unlisted (
    player_id uuid PRIMARY KEY
);

-- A player's ranked games against one opponent. The nil id stands for all newcomers together.
CREATE TABLE leaderboard.head_to_head (
    player_id     uuid    NOT NULL,
    opponent      uuid    NOT NULL,
    met_us        bigint  NOT NULL,
    board         integer NOT NULL,
    games         integer NOT NULL,
    wins          integer NOT NULL,
    landlord_wins integer NOT NULL,
    springs       integer NOT NULL,
    PRIMARY KEY (player_id, opponent, board)
);
CREATE INDEX head_to_head_by_time ON leaderboard.head_to_head (met_us);

-- A player's days, weeks and months before the latest, which is in board_standings.
CREATE TABLE leaderboard.past_tallies (
    player_id uuid    NOT NULL,
    score     bigint  NOT NULL,
    board     integer NOT NULL,
    period    integer NOT NULL,
    starts    integer NOT NULL,
    games     integer NOT NULL,
    wins      integer NOT NULL,
    PRIMARY KEY (player_id, board, period, starts)
);
CREATE INDEX past_tallies_by_period ON leaderboard.past_tallies (board, period, starts);

-- Players whose totals hold games that have left the history. A rebuild must not lose those.
CREATE TABLE leaderboard.partial_histories (
    player_id uuid PRIMARY KEY
);
INSERT INTO leaderboard.partial_histories
SELECT player_id FROM leaderboard.board_standings
LEFT JOIN (SELECT player_id, count(*) AS kept FROM leaderboard.seats GROUP BY 1) history USING (player_id)
WHERE board = 0 AND games > coalesce(kept, 0);

-- A trigger, since either release may be the one that removes old games.
CREATE FUNCTION leaderboard.note_partial_histories() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO leaderboard.partial_histories
    SELECT DISTINCT player_id FROM removed
    WHERE player_id IS NOT NULL AND NOT EXISTS (SELECT FROM leaderboard.voids WHERE voids.game_id = removed.game_id)
    ORDER BY player_id ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;
CREATE TRIGGER note_partial_histories AFTER DELETE ON leaderboard.seats REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION leaderboard.note_partial_histories();
