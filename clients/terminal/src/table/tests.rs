use crossterm::event::KeyCode;
use ddz_proto::v1::event::Kind;
use ddz_proto::v1::play_request::{RemovePlayer, Request};
use ddz_proto::v1::{self, Phase, action};
use ddz_rules::Cards;
use ddz_wire::Language;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

use super::page::{ClickTarget, Mode, TablePage};
use crate::command::Command;
use crate::input::Input;
use crate::look::Look;
use crate::widgets::fan::read_cards;

const HAND: &str = "3♠ 3♥ 3♦ 4♠ 4♣ 5♠ 6♠ 7♥ 8♦ 9♣ T♠ J♠ Q♥ K♦ A♣ 2♠ R";
const LOOK: Look = Look { language: Language::English, ascii: false };
const MY_TURN: i64 = 6;

/// Seat 1's page in that room, after those events.
fn page(room: v1::Table, events: impl IntoIterator<Item = Kind>) -> TablePage {
    let joined = v1::Joined { seat: 1, code: "K7QM2P".to_owned(), table: Some(room), ..Default::default() };
    let mut page = TablePage::new(&joined, "http://127.0.0.1:50051".to_owned());
    for (seq, kind) in (1..).zip(events) {
        page.on_event(v1::Event { seq, kind: Some(kind) }, LOOK);
    }
    page
}

fn seated(seat: i32, name: &str) -> Kind {
    Kind::Seated(v1::Seated { seat, player: Some(v1::Player { name: name.to_owned(), ..Default::default() }) })
}

/// Seat 1 is landlord and leads.
fn leading() -> TablePage {
    let events = [
        seated(1, "ana"),
        seated(2, "一二三四五六七八九十一二三四五六七八九十一二三四"),
        seated(3, "\x1b[2J\u{202e}eve"),
        Kind::Dealt(v1::Dealt { hand: HAND.to_owned(), number: 1, cards_each: 17 }),
        Kind::LandlordChosen(v1::LandlordChosen {
            seat: 1,
            kitty: "5♣ 9♦ B".to_owned(),
            base: 3,
            multiplier: 1,
            ..Default::default()
        }),
        Kind::TurnStarted(v1::TurnStarted { seat: 1, phase: Phase::Playing.into(), seconds: 30, ..Default::default() }),
        Kind::Chatted(v1::Chatted { seat: 3, text: "\x1b]0;owned\x07 \u{9b}31m 你好".to_owned(), muted: false }),
        Kind::Announced(v1::Announced { text: "\x1b[2Jback at ten".to_owned() }),
    ];
    page(v1::Table::default(), events)
}

/// Types `keys` and then Enter, and gives what is sent.
fn enter(page: &mut TablePage, keys: &str) -> Option<(i64, Request)> {
    for key in keys.chars() {
        page.on_input(&Input::Key(KeyCode::Char(key)), LOOK);
    }
    match page.on_input(&Input::Key(KeyCode::Enter), LOOK) {
        Some(Command::Send(sent)) => Some((sent.turn, sent.request?)),
        _ => None,
    }
}

fn play(text: &str) -> v1::Action {
    v1::Action { kind: Some(action::Kind::Play(text.to_owned())), ..Default::default() }
}

fn screen(page: &mut TablePage, width: u16, height: u16, look: Look) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let draw = |frame: &mut Frame| {
        page.draw(frame, look, Some("a notice"));
        look.finish(frame.buffer_mut());
    };
    terminal.draw(draw).unwrap().buffer.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn a_typed_play_names_its_turn_and_stays_until_it_is_played() {
    let mut page = leading();
    assert_eq!(enter(&mut page, "33344"), Some((MY_TURN, Request::Act(play("33344")))));
    assert_eq!(page.raised(), read_cards("3♠ 3♥ 3♦ 4♠ 4♣"));
    let acted =
        v1::Acted { seat: 1, action: Some(play("3♠ 3♥ 3♦ 4♠ 4♣")), cards_left: 15, ..Default::default() };
    page.on_event(v1::Event { seq: 9, kind: Some(Kind::Acted(acted)) }, LOOK);
    assert_eq!((page.raised(), page.table.deal.hand.len()), (Cards::EMPTY, 15));
    assert_eq!(page.table.unseen().len(), 34);
    assert_eq!(enter(&mut page, "5"), None, "it is no longer this seat's turn");
}

#[test]
fn a_mistyped_play_is_never_chat_and_chat_is_never_a_play() {
    assert_eq!(enter(&mut leading(), "hello"), Some((MY_TURN, Request::Act(play("hello")))));
    assert_eq!(enter(&mut leading(), "/33"), Some((0, Request::Chat("33".to_owned()))));
}

#[test]
fn bids_and_doubles_are_read_as_people_type_them() {
    use action::Kind::{Bid, Doubling, Rob};
    let (points, rob) = ((v1::Bidding::Points, Phase::Bidding), (v1::Bidding::Rob, Phase::Bidding));
    let doubling = (v1::Bidding::Points, Phase::Doubling);
    let cases = [
        (points, 0, "3|３|3分|３分。|3 分|三分|叫3分|Bid 3|3\u{200b}|\u{3000}3！", Some(Bid(3))),
        (points, 1, "2分|二分|两分|兩分", Some(Bid(2))),
        (points, 0, "０|不叫|不叫。|ｐ|不要", Some(Bid(0))),
        (points, 2, "1分|2|叫|33|4|。", None),
        (rob, 0, "y|ｙ|Ｙ|yes|叫|叫！|叫地主|call", Some(Rob(true))),
        (rob, 1, "ｙ|抢|搶|搶地主", Some(Rob(true))),
        (rob, 1, "ｎ|no|不抢|不搶|不叫", Some(Rob(false))),
        (doubling, 3, "２|加倍！|2倍|x2|×2", Some(Doubling(2))),
        (doubling, 3, "不加|不加倍。|１", Some(Doubling(1))),
    ];
    for ((bidding, phase), highest_bid, spellings, meant) in cases {
        for typed in spellings.split('|') {
            let options = Some(v1::Options { bidding: Some(bidding.into()), ..Default::default() });
            let turn = v1::TurnStarted { seat: 1, phase: phase.into(), highest_bid, ..Default::default() };
            let mut page =
                page(v1::Table { options, ..Default::default() }, [seated(1, "ana"), Kind::TurnStarted(turn)]);
            let meant =
                meant.clone().map(|kind| (2, Request::Act(v1::Action { kind: Some(kind), ..Default::default() })));
            assert_eq!(enter(&mut page, typed), meant, "{typed}");
        }
    }
}

#[test]
fn only_the_host_is_offered_to_remove_a_person() {
    let room = || v1::Table { host_seat: 3, ..Default::default() };
    let people = || [seated(1, "ana"), seated(2, "bo"), seated(3, "cy")].into_iter();
    assert_eq!(enter(&mut page(room(), people()), "x2"), None);
    let host_leaves = Kind::Left(v1::Left { seat: 3, host_seat: 1, ..Default::default() });
    let mut heir = page(room(), people().chain([host_leaves]));
    assert_eq!(enter(&mut heir, "x2"), Some((0, Request::RemovePlayer(RemovePlayer { seat: 2 }))));
    assert_eq!(enter(&mut heir, "x1"), None);
}

#[test]
fn an_announcement_is_shown_as_the_operators() {
    let text = screen(&mut leading(), 80, 30, LOOK);
    assert!(text.contains("[Announcement]") && text.contains("back at ten"), "{text}");
}

#[test]
fn cards_are_selected_by_key_click_and_drag() {
    let mut page = leading();
    screen(&mut page, 80, 24, LOOK);
    let corner = |page: &TablePage, text| {
        let is_it = |target: &ClickTarget| matches!(target, ClickTarget::Card(place) if read_cards(text) == page.hand()[*place].into());
        page.click_targets.iter().find(|(_, target)| is_it(target)).unwrap().0.as_position()
    };
    let inputs = [Input::Key(KeyCode::Char(' ')), Input::Click(corner(&page, "3♠")), Input::Drag(corner(&page, "3♥"))];
    for input in &inputs {
        page.on_input(input, LOOK);
    }
    assert_eq!(enter(&mut page, ""), Some((MY_TURN, Request::Act(play("3♠ 3♥ R")))));
}

#[test]
fn hints_cycle_and_a_stale_one_is_ignored() {
    let mut page = leading();
    page.on_hints(v1::GetHintResponse { actions: vec![play("R")], turn: MY_TURN - 1 }, LOOK);
    assert_eq!(page.raised(), Cards::EMPTY);
    page.on_hints(v1::GetHintResponse { actions: vec![play("44"), play("R")], turn: MY_TURN }, LOOK);
    for expected in ["4♠ 4♣", "R", "4♠ 4♣"] {
        assert_eq!(page.raised(), read_cards(expected));
        page.on_input(&Input::Key(KeyCode::Tab), LOOK);
    }
}

#[test]
fn any_size_draws_and_no_escape_code_is_drawn() {
    let mut page = leading();
    for language in [Language::English, Language::Chinese] {
        for mode in [Mode::Play, Mode::Help, Mode::Leaving] {
            page.mode = mode;
            for width in [0, 1, 7, 29, 30, 45, 71, 72, 80, 200] {
                for height in [0, 1, 9, 10, 13, 15, 22, 23, 24, 60] {
                    let text = screen(&mut page, width, height, Look { language, ascii: false });
                    assert_eq!(text, crate::look::harmless(&text));
                }
            }
        }
    }
}

#[test]
fn ascii_leaves_nothing_else_but_what_people_wrote() {
    let text = screen(&mut leading(), 80, 24, Look { ascii: true, ..LOOK });
    let stray: String = text.chars().filter(|c| !c.is_ascii() && !('一'..='龥').contains(c)).collect();
    assert_eq!(stray, "");
}

/// Seat 1 is landlord of that variant with `hand`, and leads.
fn leading_in(variant: v1::Variant, hand: &str, wilds: &str) -> TablePage {
    let options = v1::Options { variant: Some(variant.into()), open_hands: Some(true), ..Default::default() };
    let events = [
        seated(1, "ana"),
        seated(2, "bo"),
        Kind::Dealt(v1::Dealt { hand: hand.to_owned(), number: 1, cards_each: 17 }),
        Kind::HandOpened(v1::HandOpened { seat: 2, hand: hand.to_owned(), factor: 5, multiplier: 5 }),
        Kind::LandlordChosen(v1::LandlordChosen { seat: 1, base: 3, multiplier: 5, ..Default::default() }),
        Kind::WildsDrawn(v1::WildsDrawn { wilds: wilds.to_owned() }),
        Kind::TurnStarted(v1::TurnStarted { seat: 1, phase: Phase::Playing.into(), ..Default::default() }),
    ];
    page(v1::Table { options: Some(options), ..Default::default() }, events)
}

#[test]
fn wilds_come_first_and_a_play_with_several_readings_asks() {
    let mut page = leading_in(v1::Variant::Wild, HAND, "7");
    assert_eq!(Cards::from(page.hand()[0]), read_cards("7♥"));
    assert_eq!(enter(&mut page, "447"), Some((7, Request::Act(play("447")))), "one reading needs no question");
    page.typed.text.clear();
    assert_eq!(enter(&mut page, "3337"), None);
    let text = screen(&mut page, 80, 24, LOOK);
    assert!(text.contains("2  3 3 3 3*  soft bomb") && !text.contains("3  3"), "{text}");
    let Some(Command::Send(sent)) = page.on_input(&Input::Key(KeyCode::Char('2')), LOOK) else { panic!("not sent") };
    let bomb = v1::Action { stands_for: "3333".to_owned(), ..play("3♠ 3♥ 3♦ 7♥") };
    assert_eq!(sent.request, Some(Request::Act(bomb)));
}

#[test]
fn equal_cards_are_selected_one_by_one_and_kept_when_another_seat_plays_their_twin() {
    let mut page = leading_in(v1::Variant::FourPlayer, "3♠ 3♠ 5♥ R R", "");
    let acted = v1::Acted { seat: 4, action: Some(play("5♥")), ..Default::default() };
    page.on_event(v1::Event { seq: 8, kind: Some(Kind::Acted(acted)) }, LOOK);
    assert_eq!((page.hand().len(), page.table.unseen().len()), (5, 102));
    for (key, raised) in [(KeyCode::Right, "R"), (KeyCode::Left, "R R"), (KeyCode::Right, "R")] {
        page.on_input(&Input::Key(key), LOOK);
        page.on_input(&Input::Key(KeyCode::Char(' ')), LOOK);
        assert_eq!(page.raised(), read_cards(raised));
    }
}

#[test]
fn every_card_of_the_largest_hand_takes_a_click_and_any_size_draws() {
    let hand = Cards::TWO_DECKS.iter().skip(75).collect::<Cards>().to_string();
    let mut page = leading_in(v1::Variant::FourPlayer, &hand, "");
    for (width, height) in [(72, 23), (80, 24), (30, 15), (60, 14)] {
        screen(&mut page, width, height, LOOK);
        let is_card = |(area, target): &&(Rect, _)| matches!(target, ClickTarget::Card(_)) && !area.is_empty();
        assert_eq!(page.click_targets.iter().filter(is_card).count(), 33, "{width}x{height}");
    }
    let mut asking = leading_in(v1::Variant::TwoWild, HAND, "47");
    enter(&mut asking, "33447");
    for mut page in [page, asking, leading_in(v1::Variant::TwoPlayer, "5♠ R", "")] {
        for (width, height) in [(0, 0), (1, 1), (29, 40), (30, 9), (30, 13), (71, 23), (200, 60)] {
            screen(&mut page, width, height, Look { language: Language::Chinese, ascii: false });
        }
    }
}

#[test]
fn a_hand_that_must_call_is_not_offered_to_decline() {
    let turn = v1::TurnStarted { seat: 1, phase: Phase::Bidding.into(), must_call: true, ..Default::default() };
    let mut page = page(v1::Table::default(), [seated(1, "ana"), Kind::TurnStarted(turn)]);
    assert!(screen(&mut page, 80, 24, LOOK).contains("this hand must bid"));
    assert_eq!(enter(&mut page, "0"), None);
}
