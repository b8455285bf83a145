//! Ids, trustees and clocks.

use ddz_rules::Seat;
use ddz_table::PlayerCommand::{Ready, Trustee};
use ddz_table::SystemCommand::{ExtendTurns, Start};
use ddz_table::testing::TestTable;
use ddz_table::{Event, Settings};

fn dealt() -> TestTable {
    let mut table = TestTable::with_people(Settings::default(), 3);
    table.order(Start).unwrap();
    table
}

#[test]
fn a_game_has_one_id_however_and_whenever_it_ends() {
    let mut first = dealt();
    let mut restored = first.clone();
    restored.environment.now += 3_600_000;
    restored.order(ExtendTurns).unwrap();
    first.play_out();
    restored.play_out();
    let id = first.games[0].result.game_id;
    assert_eq!(restored.games[0].result.game_id, id);
    assert_eq!(id.get_timestamp().unwrap().to_unix().0 * 1000, first.environment.now);

    first.order(Start).unwrap();
    first.play_out();
    assert_ne!(first.games[1].result.game_id, id);
}

#[test]
fn getting_ready_ends_a_trustee_only_if_the_clock_imposed_it() {
    let mut table = dealt();
    table.play_out();
    table.ask(1, Trustee(true)).unwrap();
    for number in 1..=2 {
        table.ask(number, Ready(Some("".into()))).unwrap();
    }
    assert_eq!(Seat::ALL.map(|seat| table.history.table().is_automated(seat)), [true, false, true]);
}

#[test]
fn a_turn_on_trustee_is_extended_too_since_its_player_may_take_it_back() {
    let mut table = dealt();
    let (seat, _) = table.history.table().open_turns().next().unwrap();
    let before = table.ask(seat.number().into(), Trustee(true)).unwrap();
    assert_eq!(table.order(ExtendTurns), Ok(before + 1));
    assert!(matches!(table.history.events().last(), Some(Event::Extended { .. })));
}
