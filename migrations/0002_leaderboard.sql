-- The leaderboard service's tables. It reads no others, so it may have a database of its own.
CREATE SCHEMA leaderboard;

-- Every game ever counted. These outlive the history, so that no delivery is late enough to count twice.
CREATE TABLE leaderboard.receipts (
    game_id uuid PRIMARY KEY
);

-- The history. Keys start with the time, in microseconds since 1970, so inserts and pruning touch few pages.
CREATE TABLE leaderboard.games (
    settled_us   bigint  NOT NULL,
    game_id      uuid    NOT NULL,
    base         bigint  NOT NULL,
    multiplier   bigint  NOT NULL,
    stake        integer NOT NULL,
    cap          integer NOT NULL,
    robs         integer NOT NULL,
    bombs        integer NOT NULL,
    landlord     integer NOT NULL,
    landlord_won boolean NOT NULL,
    spring       boolean NOT NULL,
    anti_spring  boolean NOT NULL,
    ranked       boolean NOT NULL,
    PRIMARY KEY (settled_us, game_id)
);

CREATE TABLE leaderboard.seats (
    settled_us bigint  NOT NULL,
    game_id    uuid    NOT NULL,
    delta      bigint  NOT NULL,
    seat       integer NOT NULL,
    doubling   integer NOT NULL,
    bombs      integer NOT NULL,
    player_id  uuid, -- NULL for a bot
    registered boolean NOT NULL,
    name       text    NOT NULL,
    PRIMARY KEY (settled_us, game_id, seat)
);

CREATE INDEX seats_by_player ON leaderboard.seats (player_id, settled_us, game_id) WHERE player_id IS NOT NULL;

CREATE SEQUENCE leaderboard.arrivals;

-- One row for each player and board. Beside the totals it holds the latest day, week and month that they played in,
-- so a game writes one row for each player, and a new period overwrites the old.
-- A period is named by its first day, as YYYYMMDD.
CREATE TABLE leaderboard.standings (
    player_id      uuid             NOT NULL,
    -- Orders equal scores. It rises with each write, so index inserts land on a few hot pages.
    arrival        bigint           NOT NULL DEFAULT nextval('leaderboard.arrivals'),
    score          bigint           NOT NULL,
    day_score      bigint           NOT NULL,
    week_score     bigint           NOT NULL,
    month_score    bigint           NOT NULL,
    rating         double precision NOT NULL,
    uncertainty    double precision NOT NULL,
    games          integer          NOT NULL,
    wins           integer          NOT NULL,
    day            integer          NOT NULL,
    day_games      integer          NOT NULL,
    day_wins       integer          NOT NULL,
    week           integer          NOT NULL,
    week_games     integer          NOT NULL,
    week_wins      integer          NOT NULL,
    month          integer          NOT NULL,
    month_games    integer          NOT NULL,
    month_wins     integer          NOT NULL,
    landlord_games integer          NOT NULL,
    landlord_wins  integer          NOT NULL,
    bombs          integer          NOT NULL,
    springs        integer          NOT NULL,
    ranked         boolean          NOT NULL,
    registered     boolean          NOT NULL,
    name           text             NOT NULL,
    PRIMARY KEY (player_id, ranked)
) WITH (fillfactor = 90, autovacuum_vacuum_scale_factor = 0.05);

-- A player who has registered and not yet played has a row, and is on no board.
CREATE INDEX standings_all_time ON leaderboard.standings (ranked, score, arrival) WHERE games > 0;
CREATE INDEX standings_day ON leaderboard.standings (ranked, day, day_score, arrival);
CREATE INDEX standings_week ON leaderboard.standings (ranked, week, week_score, arrival);
CREATE INDEX standings_month ON leaderboard.standings (ranked, month, month_score, arrival);

-- The standings with one line for each period: 0 all time, 1 day, 2 week, 3 month.
CREATE VIEW leaderboard.lines AS
    SELECT ranked, 0 AS period, 0 AS starts, score, arrival, games, wins, player_id, name, registered, rating
    FROM leaderboard.standings
    UNION ALL
    SELECT ranked, 1, day, day_score, arrival, day_games, day_wins, player_id, name, registered, rating
    FROM leaderboard.standings
    UNION ALL
    SELECT ranked, 2, week, week_score, arrival, week_games, week_wins, player_id, name, registered, rating
    FROM leaderboard.standings
    UNION ALL
    SELECT ranked, 3, month, month_score, arrival, month_games, month_wins, player_id, name, registered, rating
    FROM leaderboard.standings;

-- How many players have each score, as a tree of levels 0 to 7. With bucket = (score + 0x80808080808080) >> (8 * level),
-- plus 128 at level 7, a score is counted in node bucket >> 8, slot bucket & 255. So zero is in the middle of its nodes.
CREATE TABLE leaderboard.histogram (
    node   bigint  NOT NULL,
    period integer NOT NULL,
    starts integer NOT NULL,
    level  integer NOT NULL,
    ranked boolean NOT NULL,
    -- 256 slots, each a big-endian 32-bit integer.
    counts bytea   NOT NULL,
    PRIMARY KEY (period, starts, ranked, level, node)
) WITH (fillfactor = 40);

-- Both functions pin their plans. Statistics know nothing of a day that has just begun, and a plan made for
-- an empty board would sort a full one.

-- The slot of a score that somebody has, and then the slots that together count every higher score.
CREATE FUNCTION leaderboard.counts_from(_ranked boolean, _period integer, _starts integer, _score bigint)
RETURNS bytea LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
BEGIN
    _score := _score + x'0080808080808080'::bigint;
    RETURN (
        SELECT string_agg((
            SELECT substr(h.counts, 4 * ((bucket & 255)::integer + least(l, 1)) + 1) FROM leaderboard.histogram h
            WHERE (h.period, h.starts, h.ranked, h.level, h.node) = (_period, _starts, _ranked, l, bucket >> 8)
        ), '' ORDER BY l)
        FROM generate_series(0, 7) l,
            LATERAL (SELECT (_score >> (8 * l)) + CASE l WHEN 7 THEN 128 ELSE 0 END AS bucket) own
    );
END
$$;

-- Up to _above lines before a place on a board, and up to _from lines from it on, in no order.
-- The place is _player's if that is given, and otherwise (_score, _arrival).
CREATE FUNCTION leaderboard.lines_near(
    _ranked boolean, _period integer, _starts integer,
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
        SELECT * INTO own FROM leaderboard.lines WHERE (player_id, ranked, period) = (_player, _ranked, _period);
        IF NOT FOUND OR own.starts <> _starts OR own.games = 0 THEN
            RETURN;
        END IF;
        _score := own.score;
        _arrival := own.arrival;
    END IF;
    IF _above > 0 THEN
        RETURN QUERY SELECT * FROM leaderboard.lines
            WHERE (ranked, period, starts) = (_ranked, _period, _starts) AND games > 0
                AND (score, arrival) > (_score, _arrival)
            ORDER BY score, arrival LIMIT _above;
    END IF;
    RETURN QUERY SELECT * FROM leaderboard.lines
        WHERE (ranked, period, starts) = (_ranked, _period, _starts) AND games > 0
            AND (score, arrival) <= (_score, _arrival)
        ORDER BY score DESC, arrival DESC LIMIT _from;
END
$$;
