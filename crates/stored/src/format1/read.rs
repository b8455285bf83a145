use std::sync::Arc;

use ddz_game::{Action, Corrupt, Deal, HouseRules, Move, Shuffle};
use ddz_rules::{BySeat, Played, Seat};
use ddz_table::{
    Event, FinishedDeal, FinishedGame, Occupant, Person, Room, SeatResult, Settings, Settlement, TableKind, Who,
};

use super::layout;
use crate::codes::{Coded, cards};
use crate::error::Unreadable;

type Result<T> = std::result::Result<T, Unreadable>;

pub(crate) fn read_log(bytes: &[u8]) -> Result<(Room, Vec<Event>)> {
    let (checkpoint, mut rest) = postcard::take_from_bytes(bytes)?;
    let mut events = Vec::new();
    while !rest.is_empty() {
        let next;
        (next, rest) = postcard::take_from_bytes(rest)?;
        events.push(event(next)?);
    }
    Ok((room(checkpoint)?, events))
}

pub(crate) fn read_game(bytes: &[u8]) -> Result<FinishedGame> {
    let game: layout::Game = postcard::from_bytes(bytes)?;
    let finished_deal = |stored: layout::GameDeal| {
        let made = |((at, did), by)| Ok((Move { seat: seat(at)?, action: action(did)? }, Coded::from_code(by)?));
        let moves = stored.moves.into_iter().zip(stored.actors).map(made).collect::<Result<_>>()?;
        Ok(FinishedDeal { deal: deal(stored.deal)?, moves })
    };
    Ok(FinishedGame {
        settings: settings(game.settings)?,
        deals: game.deals.into_iter().map(finished_deal).collect::<Result<_>>()?,
        result: settlement(game.result)?,
    })
}

fn room(room: layout::Room) -> Result<Room> {
    // The format does not say what kind of table it is. A quick match with a bot, past its first game, thus comes back as
    // a player's own. The other mistake would be worse: bots would take the seats of a table of friends.
    let is_solo = room.settings.turn_seconds.is_none();
    let matched = room.ranked || room.starts_at.is_some() && !is_solo;
    Ok(Room {
        id: room.id,
        code: room.code,
        public: room.public,
        ranked: room.ranked,
        kind: if matched { TableKind::QuickMatch } else { TableKind::PlayerMade },
        settings: settings(room.settings)?,
        admitted: Vec::new(),
        seq: room.seq,
        seats: BySeat::from(room.seats).try_map(|held| held.map(occupant).transpose())?,
        server_seed: room.server_seed,
        games_played: room.games_played,
        last_result: room.last_result.map(settlement).transpose()?,
        starts_at: room.starts_at,
        in_game: room.in_game,
        closed: room.closed,
    })
}

fn settings(settings: layout::Settings) -> Result<Settings> {
    let layout::Settings { bidding, all_pass, doubling, stake, cap, turn_seconds, bot_level, bot_delay_ms } = settings;
    let (bidding, all_pass) = (Coded::from_code(bidding)?, Coded::from_code(all_pass)?);
    let rules = HouseRules { bidding, all_pass, doubling, stake, cap, ..HouseRules::default() };
    Ok(Settings { rules, shuffle: Shuffle::V1, turn_seconds, bot_level: Coded::from_code(bot_level)?, bot_delay_ms })
}

fn occupant(held: layout::Occupant) -> Result<Occupant> {
    let layout::Occupant { who: holder, since, entropy, offline, trustee, timeouts_in_a_row, left, total, chat_bytes } =
        held;
    let trustee = Coded::from_code(trustee)?;
    Ok(Occupant {
        who: who(holder),
        since,
        entropy,
        open: false,
        offline,
        trustee,
        timeouts_in_a_row,
        left,
        total,
        chat_bytes,
    })
}

fn who(who: layout::Who) -> Who {
    match who {
        layout::Who::Bot => Who::Bot,
        layout::Who::Person { id, name, registered } => Who::Person(Arc::new(Person { id, name, registered })),
    }
}

fn seat(code: u32) -> Result<Seat> {
    Seat::from_code(code)
}

fn event(event: layout::Event) -> Result<Event> {
    use layout::Event as Stored;
    Ok(match event {
        Stored::Committed(seed) => Event::Committed(Box::new(seed)),
        Stored::Seated { seat: at, who: holder } => Event::Seated { seat: seat(at)?, who: who(holder) },
        Stored::Left { seat: at, timed_out } => Event::Left { seat: seat(at)?, timed_out },
        Stored::Ready { seat: at, entropy } => Event::Ready { seat: seat(at)?, entropy, open: false },
        Stored::Dealt(dealt) => Event::Dealt(Box::new(deal(dealt)?)),
        Stored::TurnStarted { seat: at, deadline, seconds } => {
            Event::TurnStarted { seat: seat(at)?, deadline, seconds }
        }
        Stored::Acted { seat: at, action: did, by } => {
            Event::Acted { seat: seat(at)?, action: action(did)?, by: Coded::from_code(by)? }
        }
        Stored::LandlordChosen(at) => Event::LandlordChosen(seat(at)?),
        Stored::Doubled(doubles) => Event::Doubled(doubles.into()),
        Stored::Settled(result) => Event::Settled(settlement(*result)?),
        Stored::Extended { seat: at, deadline } => Event::Extended { seat: seat(at)?, deadline },
        Stored::Trustee { seat: at, mode } => Event::Trustee { seat: seat(at)?, mode: Coded::from_code(mode)? },
        Stored::Presence { seat: at, offline } => Event::Presence { seat: seat(at)?, offline },
        Stored::Chatted { seat: at, text } => Event::Chatted { seat: seat(at)?, text },
        Stored::Closed => Event::Closed,
    })
}

fn deal(deal: layout::Deal) -> Result<Deal> {
    Ok(Deal::classic(BySeat::from(deal.hands).try_map(cards)?, seat(deal.first)?, seat(deal.drawn)?))
}

fn action(action: layout::Action) -> Result<Action<Played>> {
    Ok(match action {
        layout::Action::Bid(points) => Action::Bid(points),
        layout::Action::Rob(wanted) => Action::Rob(wanted),
        layout::Action::Double(factor) => Action::Double(factor),
        layout::Action::Play(bits) => {
            Action::Play(Played::classic(cards(bits)?).map_err(|_| Corrupt("a play that is no combination"))?)
        }
        layout::Action::Pass => Action::Pass,
    })
}

fn settlement(result: layout::Settlement) -> Result<Arc<Settlement>> {
    let own = |layout::SeatResult { who: holder, delta, double, bombs, hand, entropy }| {
        cards(hand).map(|hand| SeatResult { who: who(holder), delta, double, bombs, hand, entropy })
    };
    Ok(Arc::new(Settlement {
        game_id: result.game_id,
        at: result.at,
        ranked: result.ranked,
        stake: result.stake,
        cap: result.cap,
        base: result.base,
        robs: result.robs,
        spring: result.spring,
        multiplier: result.multiplier,
        landlord: seat(result.landlord)?,
        landlord_won: result.landlord_won,
        server_seed: result.server_seed,
        shuffle: Shuffle::V1,
        deals: result.deals,
        limited_seats: Vec::new(),
        seats: BySeat::from(result.seats).try_map(own)?,
        variant: None,
    }))
}
