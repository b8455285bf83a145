//! Random commands, with the stored bytes checked against memory after each.

use ddz_game::{Action, Bidding, HouseRules};
use ddz_rules::{Ruleset, Seat, Variant};
use ddz_stored::{Format, read_game, read_table, write_game};
use ddz_table::testing::{TestTable, person};
use ddz_table::{Command, Cursor, Founding, PlayerCommand, Seen, Settings, SystemCommand, TableError};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::support::Stored;

fn random_step(stored: &mut Stored, random: &mut StdRng) -> Result<u64, TableError> {
    let table = stored.table.history.table().clone();
    let someone = person(random.random_range(1..=5));
    let system = |stored: &mut Stored, command| stored.run(Command::System(command));
    let command = match (random.random_range(0..40), table.game.as_ref().zip(table.open_turns().choose(random))) {
        (0, _) if table.room.people().count() > 1 => PlayerCommand::Leave,
        (1 | 2, _) => PlayerCommand::Sit(someone.clone()),
        (3, _) => PlayerCommand::AddBot,
        (4, _) => PlayerCommand::RemoveBot(None),
        (5, _) => PlayerCommand::Trustee(random.random()),
        (6, _) => PlayerCommand::Chat("快点".into()),
        (7, _) => PlayerCommand::Ready(None),
        (8, Some((_, (seat, _)))) => return system(stored, SystemCommand::TimeOut(seat)),
        (9, Some(_)) => return system(stored, SystemCommand::ExtendTurns),
        (10, _) => return system(stored, SystemCommand::SetOffline(*Seat::ALL.choose(random).unwrap(), false)),
        (11, _) => PlayerCommand::RemovePlayer(*Seat::ALL.choose(random).unwrap()),
        (12 | 13, None) if table.room.settings.rules.open_hands => PlayerCommand::ReadyWithOpenHand("".into()),
        (12..20, None) => PlayerCommand::Ready(Some("".into())),
        (_, None) => PlayerCommand::Ready(Some(random.random::<u8>().to_string().into())),
        (_, Some((game, (seat, turn)))) => {
            let action = *game.view(seat).legal_actions().choose(random).unwrap();
            let holder = table.room.people().find(|&(_, held, _)| held == seat && !table.is_automated(seat));
            let Some((player, ..)) = holder else {
                return system(stored, SystemCommand::BotMove { seat, turn: turn.seq, action });
            };
            let open = matches!(action, Action::Play(_)) && game.check_opening(seat).is_ok();
            let act = Command::Player(player, PlayerCommand::Act { action: action.into(), turn: Some(turn.seq), open });
            let seq = stored.run(act.clone()).unwrap();
            let before = stored.log.clone();
            assert_eq!(stored.run(act), Ok(seq), "a repeat is accepted again");
            assert_eq!(stored.log, before);
            return Ok(seq);
        }
    };
    stored.run(Command::Player(someone.id, command))
}

/// Runs random steps, in which a spectator must get every event once.
pub fn simulate(stored: &mut Stored, seed: u64, steps: usize) {
    let mut random = StdRng::seed_from_u64(seed);
    let mut seq = stored.table.room().seq;
    let mut spectator = Cursor::new(&stored.table.history, person(9).id, seq);
    for _ in 0..steps {
        let answer = random_step(stored, &mut random);
        assert!(!matches!(answer, Err(TableError::Corrupt(_))), "seed {seed}: {answer:?}");
        let number = |seen: Seen, _| if let Seen::Event(seq, _) = seen { seq } else { 0 };
        let read = spectator.read(&stored.table.history, number);
        assert!(read.into_iter().eq(seq + 1..=stored.table.room().seq), "seed {seed}");
        seq = stored.table.room().seq;
    }
}

pub fn settings(seed: u64) -> Settings {
    let bidding = [Bidding::Points, Bidding::Rob, Bidding::Random][seed as usize % 3];
    let rules = HouseRules { bidding, doubling: seed.is_multiple_of(2), stake: 7, ..HouseRules::default() };
    Settings { rules, ..Settings::default() }
}

#[test]
fn what_is_stored_always_loads_as_what_happened() {
    let made = (0..6).map(|seed| TestTable::with_people(settings(seed), 1));
    let arranged = (0..3).map(|seed| (Stored::arranged(settings(seed), 50), Format::Two));
    for (seed, (mut stored, format)) in made.map(|table| (Stored::new(table), Format::One)).chain(arranged).enumerate()
    {
        simulate(&mut stored, seed as u64, 600);
        assert_eq!(stored.format, format, "seed {seed}");
        assert!(stored.table.games.len() >= 2, "seed {seed}");
        for game in &stored.table.games {
            assert_eq!(&read_game(&write_game(game)).unwrap(), game);
            assert_eq!(write_game(game)[0], 1, "a classic game needs nothing new");
            assert_eq!(game.result.seats.values().map(|own| own.delta).sum::<i64>(), 0);
        }
    }
}

#[test]
fn every_variant_and_option_loads_as_what_happened() {
    let with_options = Ruleset::CLASSIC.with_chains().and_then(Ruleset::with_loose_kickers);
    for (seed, ruleset) in (0..).zip(Variant::ALL.map(Ruleset::of).into_iter().chain(with_options)) {
        let (bidding, no_shuffle) = (Bidding::Rob, seed % 2 == 1);
        let rules =
            HouseRules { ruleset, bidding, no_shuffle, open_hands: true, must_call: true, ..Default::default() };
        let founding =
            Founding::by_player(Settings::playing(rules), true, person(1), false, 0).admitting([person(1).id]);
        let mut stored = Stored::new(TestTable::open(&founding));
        simulate(&mut stored, seed, 700);
        assert_eq!(stored.format, Format::Two, "{ruleset:?}");
        assert!(!stored.table.games.is_empty(), "{ruleset:?}");
        for game in &stored.table.games {
            assert_eq!((write_game(game)[0], &read_game(&write_game(game)).unwrap()), (2, game));
        }
    }
}

#[test]
fn endless_chat_takes_bounded_room_and_leaves_the_trustee_switch_working() {
    for line in ["hi".to_owned(), "🙂".repeat(200)] {
        let mut table = TestTable::with_people(Settings::default(), 3);
        let size = |table: &TestTable| ddz_stored::write_table(&table.history).bytes.len();
        let chat = || PlayerCommand::Chat(line.as_str().into());
        for count in 0..2000 {
            table.ask(1, chat()).unwrap();
            assert!(count % 7 > 0 || size(&table) < 10_000, "{}", size(&table));
        }
        assert_eq!(read_table(&ddz_stored::write_table(&table.history).bytes).unwrap().0, table.history);

        table.order(SystemCommand::Start).unwrap();
        assert_eq!((0..2000).find_map(|_| table.ask(1, chat()).err()), Some(TableError::ChatLimit(4096)));
        assert!(size(&table) < 15_000, "{}", size(&table));
        table.ask(1, PlayerCommand::Trustee(true)).unwrap();
    }
}
