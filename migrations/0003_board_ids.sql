-- Boards are named by a number: 0 for all games, 1 for ranked games, and more to come.
--
-- Release 0.1 names its two boards by `ranked`, and may be running beside this one. So that column stays, NULL for
-- every later board, and so do the names that 0.1 uses: `standings`, `counts_from` and the old `lines_near`.

-- In the order that readers take them.
LOCK leaderboard.lines, leaderboard.histogram;

ALTER TABLE leaderboard.standings RENAME TO board_standings;
DROP INDEX leaderboard.standings_all_time, leaderboard.standings_day, leaderboard.standings_week,
    leaderboard.standings_month;
ALTER TABLE leaderboard.board_standings DROP CONSTRAINT standings_pkey;
ALTER TABLE leaderboard.histogram DROP CONSTRAINT histogram_pkey;

-- A generated column is filled by rewriting the table, which unlike an UPDATE leaves no dead rows.
ALTER TABLE leaderboard.board_standings ALTER ranked DROP NOT NULL,
    ADD board integer NOT NULL GENERATED ALWAYS AS (ranked::integer) STORED;
ALTER TABLE leaderboard.board_standings ALTER board DROP EXPRESSION;
ALTER TABLE leaderboard.histogram ALTER ranked DROP NOT NULL,
    ADD board integer NOT NULL GENERATED ALWAYS AS (ranked::integer) STORED;
ALTER TABLE leaderboard.histogram ALTER board DROP EXPRESSION;

-- Together these make (player_id, board) unique. A second whole index on random ids would slow every settlement.
CREATE UNIQUE INDEX standings_by_player ON leaderboard.board_standings (player_id, ranked);
CREATE UNIQUE INDEX standings_on_later_boards ON leaderboard.board_standings (board, player_id) WHERE ranked IS NULL;
-- A player who has registered and not yet played has a row, and is on no board.
CREATE INDEX standings_all_time ON leaderboard.board_standings (board, score, arrival) WHERE games > 0;
CREATE INDEX standings_day ON leaderboard.board_standings (board, day, day_score, arrival);
CREATE INDEX standings_week ON leaderboard.board_standings (board, week, week_score, arrival);
CREATE INDEX standings_month ON leaderboard.board_standings (board, month, month_score, arrival);
ALTER TABLE leaderboard.histogram ADD PRIMARY KEY (period, starts, board, level, node),
    ADD UNIQUE (period, starts, level, node, ranked);

-- Each release writes only the column that it knows.
CREATE FUNCTION leaderboard.name_board_both_ways() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.board := coalesce(NEW.board, NEW.ranked::integer);
    NEW.ranked := CASE WHEN NEW.board <= 1 THEN NEW.board = 1 END;
    RETURN NEW;
END
$$;
CREATE TRIGGER name_board BEFORE INSERT ON leaderboard.board_standings
    FOR EACH ROW EXECUTE FUNCTION leaderboard.name_board_both_ways();
CREATE TRIGGER name_board BEFORE INSERT ON leaderboard.histogram
    FOR EACH ROW EXECUTE FUNCTION leaderboard.name_board_both_ways();

CREATE VIEW leaderboard.standings AS SELECT * FROM leaderboard.board_standings WHERE ranked IS NOT NULL;

-- The standings with one line for each period: 0 all time, 1 day, 2 week, 3 month.
CREATE OR REPLACE VIEW leaderboard.lines AS
    SELECT ranked, 0 AS period, 0 AS starts, score, arrival, games, wins, player_id, name, registered, rating, board
    FROM leaderboard.board_standings
    UNION ALL
    SELECT ranked, 1, day, day_score, arrival, day_games, day_wins, player_id, name, registered, rating, board
    FROM leaderboard.board_standings
    UNION ALL
    SELECT ranked, 2, week, week_score, arrival, week_games, week_wins, player_id, name, registered, rating, board
    FROM leaderboard.board_standings
    UNION ALL
    SELECT ranked, 3, month, month_score, arrival, month_games, month_wins, player_id, name, registered, rating, board
    FROM leaderboard.board_standings;

-- Both functions pin their plans. Statistics know nothing of a day that has just begun, and a plan made for
-- an empty board would sort a full one.

-- One node of each level, from level 0 up. The caller knows the tree, and gives their numbers.
CREATE FUNCTION leaderboard.histogram_nodes(_board integer, _period integer, _starts integer, _nodes bigint[])
RETURNS bytea[] LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
BEGIN
    RETURN ARRAY(
        SELECT coalesce((
            SELECT counts FROM leaderboard.histogram h
            WHERE (h.period, h.starts, h.board, h.level, h.node) = (_period, _starts, _board, i - 1, _nodes[i])
        ), '')
        FROM generate_subscripts(_nodes, 1) i ORDER BY i
    );
END
$$;

-- Up to _above lines before a position on a board, and up to _from lines from it on, in no order.
-- The position is _player's if that is given, and otherwise (_score, _arrival).
CREATE FUNCTION leaderboard.board_lines(
    _board integer, _period integer, _starts integer,
    _player uuid, _score bigint, _arrival bigint, _above integer, _from integer
)
RETURNS SETOF leaderboard.lines LANGUAGE plpgsql STABLE ROWS 100
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
DECLARE
    own leaderboard.lines;
BEGIN
    IF _player IS NOT NULL THEN
        -- Adding 0 keeps the planner from looking for one player in the index of a whole board.
        SELECT * INTO own FROM leaderboard.lines WHERE (player_id, board + 0, period) = (_player, _board, _period);
        IF NOT FOUND OR own.starts <> _starts OR own.games = 0 THEN
            RETURN;
        END IF;
        _score := own.score;
        _arrival := own.arrival;
    END IF;
    IF _above > 0 THEN
        RETURN QUERY SELECT * FROM leaderboard.lines
            WHERE (board, period, starts) = (_board, _period, _starts) AND games > 0
                AND (score, arrival) > (_score, _arrival)
            ORDER BY score, arrival LIMIT _above;
    END IF;
    RETURN QUERY SELECT * FROM leaderboard.lines
        WHERE (board, period, starts) = (_board, _period, _starts) AND games > 0
            AND (score, arrival) <= (_score, _arrival)
        ORDER BY score DESC, arrival DESC LIMIT _from;
END
$$;

CREATE OR REPLACE FUNCTION leaderboard.lines_near(
    _ranked boolean, _period integer, _starts integer,
    _player uuid, _score bigint, _arrival bigint, _above integer, _from integer
)
RETURNS SETOF leaderboard.lines LANGUAGE sql STABLE ROWS 100
AS 'SELECT * FROM leaderboard.board_lines(_ranked::integer, _period, _starts, _player, _score, _arrival, _above, _from)';
