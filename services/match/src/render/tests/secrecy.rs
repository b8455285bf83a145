//! Nothing that a viewer gets depends on what they may not see.

use ddz_game::{Action, AllPass, Bidding, Deal, Game, HouseRules, Move, Opening, Phase, Shuffle};
use ddz_proto::v1::event::Kind;
use ddz_rules::{Card, Cards, Played, Rank, Ruleset, Seat, Seats, Selection, Variant, Wilds};
use ddz_table::testing::{TestTable, person};
use ddz_table::{Cursor, Event, History, PlayerCommand, Settings, SystemCommand, TableError};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use prost::Message;

use super::support::read_all;
use crate::render::{ReadyClock, state};

/// A table that has dealt `deal`, at which `open` got ready with an open hand.
fn dealt(rules: HouseRules, deal: Deal, open: Option<Seat>) -> TestTable {
    let mut table = TestTable::with_people(Settings::playing(rules), rules.seats().count() as u128);
    let shown = Some(Game::new(rules, deal).wilds()).filter(|wilds| !wilds.is_empty()).map(Event::WildsShown);
    let opened = open.map(|seat| Event::HandOpened(seat, Opening::BeforeDeal));
    let events = table.history.events().cloned().chain([Event::Dealt(Box::new(deal))]).chain(shown).chain(opened);
    table.history = History::replay(table.history.checkpoint().clone(), events).unwrap();
    // Any command starts the turn that is due.
    table.order(SystemCommand::ExtendTurns).unwrap();
    table
}

fn game(table: &TestTable) -> &Game {
    table.history.table().game.as_ref().unwrap()
}

/// Makes a move, and with `opens` shows the hand if that is allowed.
fn act(table: &mut TestTable, Move { seat, action }: Move<Played>, opens: bool) -> Result<u64, TableError> {
    let action = action.map(|played| Selection::from(played.cards()).standing_for(played.play().stands_for()));
    let open = opens && game(table).check_opening(seat).is_ok();
    table.ask(seat.number().into(), PlayerCommand::Act { action, turn: None, open })
}

/// `deal` with all that `viewer` cannot know of it changed: other hands, a hidden kitty, undealt cards and wild ranks.
fn redealt(deal: Deal, game: &Game, viewer: Option<Seat>, order: &[usize]) -> Deal {
    let progress = game.progress();
    let known_kitty = if progress.landlord().is_some() { deal.kitty } else { Cards::EMPTY };
    let mut known = deal.hands;
    for (seat, cards) in known.iter_mut().filter(|&(seat, _)| Some(seat) != viewer && progress.opened()[seat].is_none())
    {
        let taken = if progress.landlord() == Some(seat) { deal.kitty } else { Cards::EMPTY };
        *cards = *cards + taken - game.hand(seat) - taken;
    }
    let hidden = known.values().fold(progress.rules().ruleset.deck() - known_kitty, |left, &cards| left - cards);
    let hidden: Vec<Card> = hidden.iter().collect();
    let mut shuffled = order.iter().filter_map(|&index| hidden.get(index).copied());
    let mut fill = |cards: Cards, size: usize| cards + shuffled.by_ref().take(size - cards.len()).collect();
    let others = Rank::all().filter(|&rank| !deal.wilds.contains(rank));
    Deal {
        hands: known.map(|cards| fill(cards, progress.rules().hand_size())),
        kitty: fill(known_kitty, deal.kitty.len()),
        wilds: Wilds::new(game.wilds().iter().chain(others).take(deal.wilds.len())).unwrap(),
        ..deal
    }
}

fn any_rules() -> impl Strategy<Value = HouseRules> {
    let biddings = select(&[Bidding::Points, Bidding::Rob, Bidding::Random]);
    (select(&Variant::ALL), biddings, any::<[bool; 4]>()).prop_filter_map("RANDOM needs three seats", |choices| {
        let (variant, bidding, [doubling, no_shuffle, open_hands, must_call]) = choices;
        let (ruleset, all_pass) = (Ruleset::of(variant), AllPass::RandomLandlord);
        let rules = HouseRules {
            ruleset,
            bidding,
            all_pass,
            doubling,
            no_shuffle,
            open_hands,
            must_call,
            ..Default::default()
        };
        Some(rules).filter(|rules| bidding != Bidding::Random || rules.seats() == Seats::Three)
    })
}

/// Every byte of every event, of the snapshot after a restore, and of the table's state.
fn received(TestTable { history, .. }: &TestTable, viewer: Option<Seat>) -> Vec<Vec<u8>> {
    let player = person(viewer.map_or(9, |seat| seat.number().into())).id;
    let events = [0, u64::MAX].into_iter().flat_map(|seq| read_all(history, &mut Cursor::new(history, player, seq)));
    let state = state(history.table(), viewer, ReadyClock::default());
    events.map(|event| event.encode_to_vec()).chain([state.encode_to_vec()]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn changing_what_is_hidden_changes_no_byte(
        seed: [u8; 32],
        rules in any_rules(),
        (viewer, open, opens_with_lead) in (0..5_u32, 0..6_u32, any::<bool>()),
        choices in prop_oneof![0..8_usize, 0..60_usize].prop_flat_map(|n| proptest::collection::vec(any::<Index>(), n)),
        order in Just((0..Cards::TWO_DECKS.len()).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let (viewer, open) = (rules.seats().seat(viewer), rules.seats().seat(open).filter(|_| rules.open_hands));
        let deal = Shuffle::of(rules).deal(&seed, rules);
        let mut real = dealt(rules, deal, open);
        let mut moves = Vec::new();
        for choice in choices {
            let (seat, _) = real.history.table().open_turns().next().unwrap();
            let mut after = game(&real).clone();
            let made = after.check(seat, (*choice.get(&after.view(seat).legal_actions())).into()).unwrap();
            after.apply(ddz_game::Event::Acted(made)).unwrap();
            // The settlement shows everything, as it should.
            if after.progress().phase() == Phase::Over {
                break;
            }
            act(&mut real, made, opens_with_lead).unwrap();
            moves.push(made);
        }

        let other @ Deal { hands, .. } = redealt(deal, game(&real), viewer, &order);
        let mut imagined = dealt(rules, other, open);
        for mut made in moves {
            if let Action::Double(factor) = &mut made.action
                && game(&real).progress().phase() == Phase::Doubling
                && Some(made.seat) != viewer
            {
                *factor = if *factor == 1 { 4 } else { 1 };
            }
            let answer = act(&mut imagined, made, opens_with_lead);
            // Declining does tell that a hand had no duty to call.
            prop_assume!(answer != Err(ddz_game::Illegal::MustCall.into()));
            answer.unwrap();
        }
        prop_assert_eq!(received(&real, viewer), received(&imagined, viewer));

        // The comparison does notice cards that a viewer can see.
        for seat in rules.seats().iter().filter(|&seat| hands[seat] != deal.hands[seat]) {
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
