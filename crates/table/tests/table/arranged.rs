//! Tables whose seats, deals and number of games are given, and the commands of an operator.

use ddz_game::HouseRules;
use ddz_rules::{Ruleset, Seat};
use ddz_table::PlayerCommand::{AddBot, Leave, Ready, RemoveBot, Sit};
use ddz_table::SystemCommand::{Announce, Close, Remove, SetOffline, Start};
use ddz_table::testing::{FixedEnvironment, TestTable, person};
use ddz_table::{Arrangement, Event, Founding, Settings, TableError, Who};
use uuid::Uuid;

fn people(numbers: impl IntoIterator<Item = u128>) -> Vec<Who> {
    numbers.into_iter().map(|number| Who::Person(person(number))).collect()
}

fn two_given_deals(seats: Vec<Who>) -> TestTable {
    let games = Arrangement { games: 2, seeds: vec![[7; 32], [8; 32]], ..Default::default() };
    TestTable::open(&Founding::arranged(Settings::default(), seats, games))
}

fn play_all(table: &mut TestTable) {
    while !table.room().closed {
        if !table.room().in_game {
            assert!(table.room().starts_at.is_some(), "each game starts by itself");
            table.order(Start).unwrap();
        }
        table.play_out();
    }
}

#[test]
fn tables_with_the_same_seeds_play_the_same_deals_and_then_close() {
    let (mut first, mut second) = (two_given_deals(people(1..=3)), two_given_deals(people([6, 5, 4])));
    assert_eq!(second.room().seat_of(person(6).id).unwrap().0, Seat::One);
    assert_eq!(second.ask(4, Ready(Some("my luck".into()))), Err(TableError::FixedDeals));
    second.order(SetOffline(Seat::Two, true)).unwrap();
    play_all(&mut first);
    play_all(&mut second);

    let deals = |table: &TestTable| table.games.iter().map(|game| game.deals[0].deal).collect::<Vec<_>>();
    assert_eq!(deals(&first).len(), 2);
    assert_eq!(deals(&first), deals(&second));
    assert_ne!(deals(&first)[0], deals(&first)[1]);
}

#[test]
fn given_seats_never_change_hands() {
    let mut table = two_given_deals([people(1..=2), vec![Who::Bot]].concat());
    assert_eq!(table.ask(1, RemoveBot(None)), Err(TableError::FixedSeats));
    table.ask(2, Leave).unwrap();
    assert_eq!(table.ask(9, Sit(person(9))), Err(TableError::Full));
    assert_eq!(table.ask(1, AddBot), Err(TableError::Full));
    table.order(Remove(person(1).id)).unwrap();
    play_all(&mut table);
    assert_eq!(table.games[1].result.seats[Seat::Two].who, Who::Person(person(2)), "the score is still theirs");
}

#[test]
fn a_founding_that_makes_no_sense_is_refused() {
    let games = |games, seeds| Arrangement { games, seeds, ..Default::default() };
    for (seats, games) in [
        (people(1..=2), games(1, vec![])),
        (people(1..=4), games(1, vec![])),
        (people([1, 2, 1]), games(1, vec![])),
        (people(1..=3), games(0, vec![])),
        (people(1..=3), games(2, vec![[0; 32]])),
    ] {
        let opened = Founding::arranged(Settings::default(), seats, games).open(
            Uuid::nil(),
            "K7QM2P",
            &FixedEnvironment::default(),
        );
        assert!(matches!(opened, Err(TableError::BadFounding(_))), "{opened:?}");
    }
}

#[test]
fn two_and_four_seats_play_whole_games() {
    for ruleset in [Ruleset::TWO_PLAYER, Ruleset::FOUR_PLAYER] {
        let seats = ruleset.seats();
        let settings = Settings::playing(HouseRules { ruleset, doubling: true, ..HouseRules::default() });
        let games = Arrangement { games: 3, seeds: Vec::new(), ..Default::default() };
        let mut table = TestTable::open(&Founding::arranged(settings, people(1..=seats.count() as u128), games));
        play_all(&mut table);
        assert_eq!(table.games.len(), 3);
        for game in &table.games {
            let deltas = game.result.seats.each_ref().map(|own| own.delta).into_vec();
            assert!(
                deltas.len() == seats.count() && !deltas.contains(&0) && deltas.iter().sum::<i64>() == 0,
                "{deltas:?}"
            );
        }
    }
}

#[test]
fn closing_a_table_drops_its_game_unscored() {
    let mut table = TestTable::with_people(Settings::default(), 3);
    table.order(Start).unwrap();
    table.order(Announce("back at noon".into())).unwrap();
    table.order(Close).unwrap();
    let last: Vec<_> = table.history.events().skip_while(|event| !matches!(event, Event::Announced(_))).collect();
    assert_eq!(last, [&Event::Announced("back at noon".into()), &Event::Closed]);
    assert!(table.games.is_empty() && table.history.table().open_turns().next().is_none());
    assert_eq!(table.ask(1, Leave), Err(TableError::Closed));
}

#[test]
fn a_most_to_lose_holds_over_all_the_games_and_ends_the_table() {
    let limits = [9, 14, 20];
    let games = Arrangement { games: 500, max_losses: limits.map(Some).into(), ..Default::default() };
    let mut table = TestTable::open(&Founding::arranged(Settings::default(), people(1..=3), games));
    play_all(&mut table);

    assert!(table.games.len() > 1, "the limits must outlast one game");
    let mut left = limits.map(|limit| limit as i64);
    for game in &table.games {
        assert!(left.iter().all(|&left| left > 0), "a seat played on with nothing to lose");
        assert_eq!(game.result.seats.values().map(|seat| seat.delta).sum::<i64>(), 0);
        left.iter_mut().zip(game.result.seats.values()).for_each(|(left, seat)| *left += seat.delta);
    }
    assert_eq!(left.iter().min(), Some(&0));
}

#[test]
fn the_players_whom_the_operator_seats_need_no_rules_version() {
    let settings = Settings::playing(HouseRules { ruleset: Ruleset::TWO_PLAYER, ..HouseRules::default() });
    let table =
        TestTable::open(&Founding::arranged(settings, people(1..=2), Arrangement { games: 1, ..Default::default() }));
    let admits = |number, rules_version| table.room().admits(person(number).id, rules_version);
    assert_eq!([admits(2, 0), admits(3, 0), admits(3, 2)], [true, false, true]);
}
