//! Nothing that a viewer gets depends on what they may not see.

use ddz_game::{Action, AllPass, Bidding, Deal, HouseRules, Move, Phase, Shuffle};
use ddz_proto::v1::event::Kind;
use ddz_rules::{Card, Cards, Played, Seat};
use ddz_table::testing::{TestTable, person};
use ddz_table::{Cursor, Event, History, PlayerCommand, Settings, SystemCommand};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use prost::Message;

use super::support::read_all;
use crate::render::{ReadyClock, state};

fn dealt(rules: HouseRules, deal: Deal) -> TestTable {
    let mut table = TestTable::with_people(Settings { rules, ..Settings::default() }, 3);
    let events = table.history.events().cloned().chain([Event::Dealt(Box::new(deal))]);
    table.history = History::replay(table.history.checkpoint().clone(), events).unwrap();
    // Any command starts the turn that is due.
    table.order(SystemCommand::ExtendTurns).unwrap();
    table
}

fn act(table: &mut TestTable, Move { seat, action }: Move<Played>) {
    let action = action.map(|played| played.cards().into());
    table.ask(seat.number().into(), PlayerCommand::Act { action, turn: None }).unwrap();
}

/// Every byte of every event, of the snapshot after a restore, and of the table's state.
fn received(TestTable { history, .. }: &TestTable, viewer: Option<Seat>) -> Vec<Vec<u8>> {
    let player = person(viewer.map_or(9, |seat| seat.number().into())).id;
    let events = [0, u64::MAX].into_iter().flat_map(|seq| read_all(history, &mut Cursor::new(history, player, seq)));
    let state = state(history.table(), viewer, ReadyClock::default());
    events.map(|event| event.encode_to_vec()).chain([state.encode_to_vec()]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn swapping_hidden_cards_changes_no_byte(
        seed: [u8; 32],
        bidding in select(&[Bidding::Points, Bidding::Rob, Bidding::Random]),
        doubling: bool,
        viewer in proptest::option::of(select(&Seat::ALL)),
        choices in prop_oneof![0..8_usize, 0..60_usize].prop_flat_map(|n| proptest::collection::vec(any::<Index>(), n)),
        order in Just(Cards::DECK.iter().collect::<Vec<Card>>()).prop_shuffle(),
    ) {
        let rules = HouseRules { bidding, doubling, all_pass: AllPass::RandomLandlord, ..HouseRules::default() };
        let deal = Shuffle::LATEST.deal(&seed, rules);
        let mut real = dealt(rules, deal);
        let mut moves = Vec::new();
        for choice in choices {
            let table = real.history.table();
            let (game, (seat, _)) = (table.game.as_ref().unwrap(), table.open_turns().next().unwrap());
            let made = game.check(seat, (*choice.get(&game.view(seat).legal_actions())).into()).unwrap();
            // The settlement shows everything, as it should.
            if made.action.map(Played::cards) == Action::Play(game.hand(seat)) {
                break;
            }
            act(&mut real, made);
            moves.push(made);
        }

        let game = real.history.table().game.as_ref().unwrap();
        let others = Seat::ALL.into_iter().filter(|&seat| Some(seat) != viewer);
        let held = others.fold(Cards::EMPTY, |held, seat| held | game.hand(seat));
        let hidden = if game.progress().landlord().is_some() { held - deal.kitty } else { held | deal.kitty };
        let swaps: Vec<(Card, Card)> = hidden.iter().zip(order.into_iter().filter(|&card| hidden.contains(card.into()))).collect();
        let swap = |card: Card| swaps.iter().find(|swap| swap.0 == card).map_or(card, |swap| swap.1);
        let hands = deal.hands.map(|hand| hand.iter().map(swap).collect());

        let mut imagined = dealt(rules, Deal { hands, kitty: deal.kitty.iter().map(swap).collect(), ..deal });
        for mut made in moves {
            if let Action::Double(factor) = &mut made.action
                && game.progress().phase() == Phase::Doubling
                && Some(made.seat) != viewer
            {
                *factor = if *factor == 1 { 4 } else { 1 };
            }
            act(&mut imagined, made);
        }
        prop_assert_eq!(received(&real, viewer), received(&imagined, viewer));

        // The comparison does notice cards that a viewer can see.
        for seat in Seat::ALL.into_iter().filter(|&seat| hands[seat] != deal.hands[seat]) {
            prop_assert_ne!(received(&real, Some(seat)), received(&imagined, Some(seat)));
        }
    }
}

#[test]
fn a_stalled_stream_of_one_who_left_never_shows_the_next_holders_hand() {
    // From the start, or from beyond the end as after a restore.
    for (games_between, after_seq) in [(0, 4), (1, 4), (2, 4), (0, 9999), (2, 9999)] {
        let mut table = TestTable::with_people(Settings::default(), 3);
        let mut stalled = Cursor::new(&table.history, person(1).id, after_seq);
        table.ask(1, PlayerCommand::Leave).unwrap();
        table.ask(4, PlayerCommand::Sit(person(4))).unwrap();
        table.order(SystemCommand::Start).unwrap();
        for _ in 0..games_between {
            table.play_out();
            table.order(SystemCommand::Start).unwrap();
        }
        let late = read_all(&table.history, &mut stalled);
        assert!(stalled.ended() && late.iter().all(|event| matches!(event.kind, Some(Kind::Left(_)))), "{late:?}");
    }
}
