//! Nothing that a viewer gets depends on what they may not see.

use ddz_game::{Action, Bidding, Deal, Move, Phase};
use ddz_proto::v1::event::Kind;
use ddz_rules::{BySeat, Card, Cards, Seat};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use prost::Message;

use super::*;
use crate::table::Command;
use crate::table::event::Event;

fn dealt(options: v1::Options, deal: Deal) -> Stored {
    let mut stored = Stored::open(options, 3);
    stored.change(|draft| draft.emit(Event::Dealt(Box::new(deal)))).unwrap();
    stored
}

fn act(stored: &mut Stored, Move { seat, action }: Move<Cards>) {
    let command = Command::Act { action: action.map(Into::into), turn: None };
    stored.change(|draft| draft.command(person(seat.number().into()).id, command)).unwrap();
}

/// Every byte of every event, and of the table's state.
fn received(stored: &Stored, viewer: Option<Seat>) -> Vec<Vec<u8>> {
    let mut cursor = Cursor::new(person(viewer.map_or(9, |seat| seat.number().into())).id, 0);
    let events = stored.read_all(&mut cursor).into_iter().map(|event| event.encode_to_vec());
    events.chain([stored.history.table().seen_by(viewer).encode_to_vec()]).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn swapping_hidden_cards_changes_no_byte(
        seed: [u8; 32],
        (bidding, rules) in select(&[
            (v1::Bidding::Points, Bidding::Points),
            (v1::Bidding::Rob, Bidding::Rob),
            (v1::Bidding::Random, Bidding::Random),
        ]),
        doubling: bool,
        viewer in proptest::option::of(select(&Seat::ALL)),
        choices in prop_oneof![0..8_usize, 0..60_usize].prop_flat_map(|n| proptest::collection::vec(any::<Index>(), n)),
        order in Just(Cards::DECK.iter().collect::<Vec<Card>>()).prop_shuffle(),
    ) {
        let options = v1::Options {
            bidding: Some(bidding.into()),
            doubling: Some(doubling),
            all_pass: Some(v1::AllPass::RandomLandlord.into()),
            ..Default::default()
        };
        let deal = Deal::shuffled(&seed, rules);
        let mut real = dealt(options, deal);
        let mut moves = Vec::new();
        for choice in choices {
            let table = real.history.table();
            let (game, (seat, _)) = (table.game.as_ref().unwrap(), table.open_turns().next().unwrap());
            let made = game.check(seat, (*choice.get(&game.view(seat).legal_actions())).into()).unwrap();
            // The settlement shows everything, as it should.
            if made.action == Action::Play(game.hand(seat)) {
                break;
            }
            act(&mut real, made);
            moves.push(made);
        }

        let game = real.history.table().game.as_ref().unwrap();
        let others = Seat::ALL.into_iter().filter(|&seat| Some(seat) != viewer);
        let held = others.fold(Cards::EMPTY, |held, seat| held | game.hand(seat));
        let hidden = if game.progress().landlord().is_some() { held - deal.kitty() } else { held | deal.kitty() };
        let swaps: Vec<(Card, Card)> = hidden.iter().zip(order.into_iter().filter(|&card| hidden.contains(card.into()))).collect();
        let swap = |card: Card| swaps.iter().find(|swap| swap.0 == card).map_or(card, |swap| swap.1);
        let hands = BySeat::from_fn(|seat| deal.hands[seat].iter().map(swap).collect());

        let mut imagined = dealt(options, Deal { hands, ..deal });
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
    for games_between in 0..3 {
        let mut stored = Stored::open(v1::Options::default(), 3);
        let mut stalled = Cursor::new(person(1).id, 0);
        stored.read_all(&mut stalled);
        stored.change(|draft| draft.command(person(1).id, Command::Leave)).unwrap();
        stored.change(|draft| draft.command(person(4).id, Command::Sit(person(4)))).unwrap();
        stored.change(|draft| draft.ready_everyone()).unwrap();
        for _ in 0..games_between {
            while let Some((seat, _)) = stored.history.table().open_turns().next() {
                stored.change(|draft| draft.time_out(seat)).unwrap();
            }
            stored.change(|draft| draft.ready_everyone()).unwrap();
        }
        let late = stored.read_all(&mut stalled);
        assert!(stalled.ended() && late.iter().all(|event| matches!(event.kind, Some(Kind::Left(_)))), "{late:?}");
    }
}
