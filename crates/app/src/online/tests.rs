use ludens_gomoku::Seat::{self, First, Second};
use ludens_gomoku::{Color, OpeningRule};

use super::protocol::{Code, Fault, GameState, OfferKind, Reason, Terms, Verdict};
use super::{CLAIM_MS, Person, PlayerId, Presence, Room, TimeControl};

const FISCHER: TimeControl = TimeControl::Game { ms: 10_000, increment_ms: 2000 };
const FIXTURE: &str = include_str!("room-v1.json");

fn id(name: &str) -> PlayerId {
    PlayerId(format!("id of {name}"))
}

fn person(name: &str) -> Person {
    Person::new(id(name), name).unwrap()
}

fn challenge(opening: OpeningRule, clock: Option<TimeControl>) -> Room {
    let terms = Terms { opening, clock, ..Terms::default() };
    Room::new("g".into(), terms, true, (First, person("Ann")), 0).unwrap()
}

fn room(opening: OpeningRule, clock: Option<TimeControl>) -> Room {
    let mut room = challenge(opening, clock);
    room.join(person("Bo"), 0).unwrap();
    room.begin(0);
    room
}

fn state(room: &Room, now: u64) -> GameState {
    room.show(&id("Ann"), Presence::default(), now, false)
}

fn play(room: &mut Room, plays: &str, now: u64) {
    for play in plays.split(' ') {
        let (seat, seq) = (room.turn().unwrap(), state(room, now).seq);
        room.play(seat, seq, play.parse().unwrap(), now).unwrap();
    }
}

fn clocks(room: &Room, now: u64) -> [u64; 2] {
    [First, Second].map(|seat| state(room, now).player(seat).unwrap().clock_ms.unwrap())
}

fn agree(room: &mut Room, by: Seat, kind: OfferKind, now: u64) -> Option<Room> {
    let seq = state(room, now).seq;
    room.offer(by, seq, kind).unwrap();
    room.accept(!by, (seq, kind), || "next".into(), now).unwrap()
}

/// The code of a refusal, which must have changed nothing.
fn refusal<T>(room: &mut Room, request: impl FnOnce(&mut Room) -> Result<T, Fault>) -> Code {
    let before = room.clone();
    let fault = request(room).err().expect("it should be refused");
    assert_eq!(*room, before);
    fault.code
}

#[test]
fn repeated_stale_and_illegal_moves_are_harmless() {
    let mut room = room(OpeningRule::Free, Some(FISCHER));
    play(&mut room, "g8 a1 i8 a3 h7 a5 h9 a7", 100);
    let before = room.clone();
    room.play(First, 2, "i8".parse().unwrap(), 200).unwrap();
    assert_eq!(room, before);
    for (seat, seq, at, code) in [
        (Second, 2, "i8", Code::Stale),
        (First, 2, "k8", Code::Stale),
        (First, 9, "k8", Code::Stale),
        (Second, 8, "k8", Code::NotYourTurn),
        (First, 8, "a1", Code::Illegal),
        (First, 8, "h8", Code::Illegal),
        (First, 8, "t20", Code::Illegal),
        (First, 8, "white", Code::Illegal),
    ] {
        let request = |room: &mut Room| room.play(seat, seq, at.parse().unwrap(), 200);
        assert_eq!(refusal(&mut room, request), code, "{at}");
    }
}

#[test]
fn each_kind_of_clock_is_kept_and_flags() {
    let sudden = TimeControl::Game { ms: 10_000, increment_ms: 0 };
    for (clock, left) in
        [(FISCHER, 9000), (sudden, 7000), (TimeControl::Move { ms: 10_000 }, 10_000)]
    {
        let mut room = room(OpeningRule::Free, Some(clock));
        play(&mut room, "h8", 3000);
        assert_eq!(clocks(&room, 4000), [left, 9000]);
        room.expire(12_999);
        assert_eq!(room.result(), None);
        room.expire(13_000);
        assert_eq!(room.result(), Some(Verdict { winner: Some(First), reason: Reason::Time }));
        assert_eq!(clocks(&room, 99_000), [left, 0]);
    }
}

#[test]
fn clocks_wait_for_both_players_and_follow_them_through_a_swap() {
    let mut room = challenge(OpeningRule::Swap2, Some(FISCHER));
    room.join(person("Bo"), 50_000).unwrap();
    assert_eq!(clocks(&room, 90_000), [10_000; 2]);
    room.begin(90_000);
    play(&mut room, "h8 h9 c3", 91_000);
    play(&mut room, "black", 95_000);
    assert_eq!(clocks(&room, 95_500), [10_500, 8000]);
    assert_eq!((room.turn(), state(&room, 0).first.unwrap().color), (Some(First), Color::White));
}

#[test]
fn an_undo_needs_consent_and_outdates_moves_in_flight() {
    let mut room = room(OpeningRule::Free, None);
    assert_eq!(refusal(&mut room, |room| room.offer(First, 0, OfferKind::Undo)), Code::Illegal);
    play(&mut room, "h8 i9 g7 f6", 0);
    room.offer(First, 4, OfferKind::Undo).unwrap();
    refusal(&mut room, |room| room.accept(First, (4, OfferKind::Undo), String::new, 0));
    refusal(&mut room, |room| room.accept(Second, (4, OfferKind::Draw), String::new, 0));
    room.decline(Second);
    refusal(&mut room, |room| room.offer(First, 4, OfferKind::Undo));
    play(&mut room, "a1 a2", 0);
    agree(&mut room, First, OfferKind::Undo, 0);
    assert_eq!((state(&room, 0).moves.len(), room.turn()), (4, Some(First)));
    let late = |room: &mut Room| room.play(First, 4, "a1".parse().unwrap(), 0);
    assert_eq!(refusal(&mut room, late), Code::Stale);
}

#[test]
fn a_draw_offer_outlasts_only_its_makers_move() {
    let mut room = room(OpeningRule::Free, None);
    room.offer(First, 0, OfferKind::Draw).unwrap();
    play(&mut room, "h8", 0);
    assert!(state(&room, 0).offer.is_some());
    play(&mut room, "h9", 0);
    assert_eq!(state(&room, 0).offer, None);
    agree(&mut room, Second, OfferKind::Draw, 0);
    assert_eq!(room.result(), Some(Verdict { winner: None, reason: Reason::Agreement }));
}

#[test]
fn a_five_ends_the_game_and_its_one_rematch_exchanges_the_seats() {
    let mut room = room(OpeningRule::Free, None);
    refusal(&mut room, |room| room.offer(First, 0, OfferKind::Rematch));
    play(&mut room, "a1 h1 a2 h2 a3 h3 a4 h4 a5", 0);
    assert_eq!(room.result(), Some(Verdict { winner: Some(First), reason: Reason::Five }));
    refusal(&mut room, |room| room.resign(First, 0));
    let next = agree(&mut room, Second, OfferKind::Rematch, 0).unwrap();
    assert_eq!(next.players(), [Some(&id("Bo")), Some(&id("Ann"))]);
    refusal(&mut room, |room| room.offer(First, 9, OfferKind::Rematch));
}

#[test]
fn only_a_long_absence_can_be_claimed() {
    let mut room = room(OpeningRule::Free, None);
    let gone = Presence { away_since: [None, Some(1000)], spectators: 0 };
    refusal(&mut room, |room| room.claim(First, gone, CLAIM_MS + 999));
    refusal(&mut room, |room| room.claim(Second, gone, 9 * CLAIM_MS));
    room.claim(First, gone, CLAIM_MS + 1000).unwrap();
    assert_eq!(room.result(), Some(Verdict { winner: Some(First), reason: Reason::Abandoned }));
}

#[test]
fn a_game_by_correspondence_is_not_lost_by_leaving() {
    let gone = Presence { away_since: [Some(0), None], spectators: 0 };
    let day = 24 * 3600 * 1000;
    for clock in [TimeControl::Move { ms: day }, TimeControl::Game { ms: day, increment_ms: 0 }] {
        let mut room = room(OpeningRule::Free, Some(clock));
        refusal(&mut room, |room| room.claim(Second, gone, day - 1));
        assert_eq!(room.show(&id("Bo"), gone, day - 1, false).claim_in_ms, None);
    }
    room(OpeningRule::Free, Some(TimeControl::Move { ms: day - 1 }))
        .claim(Second, gone, CLAIM_MS)
        .unwrap();
}

#[test]
fn a_third_person_gets_no_seat_no_chat_and_no_ids() {
    let mut room = room(OpeningRule::Free, None);
    refusal(&mut room, |room| room.join(person("Cy"), 0));
    assert_eq!(refusal(&mut room, |room| room.chat(First, &"é".repeat(201))), Code::Limit);
    (0..30).for_each(|line| room.chat(First, &format!("<b>\x1b{line}\n\u{2069}\u{202e}")).unwrap());
    let chat = state(&room, 0).chat;
    assert_eq!((chat.len(), &*chat[19].text), (20, "<b> 29"));
    let seen = serde_json::to_string(&room.show(&id("Cy"), Presence::default(), 0, true)).unwrap();
    assert!(seen.contains("Ann") && !seen.contains("id of") && !seen.contains("<b>"));
}

#[test]
fn the_choices_lead_through_every_opening_with_undos_and_restarts() {
    for (&opening, step) in OpeningRule::ALL.iter().flat_map(|rule| (1..9).map(move |n| (rule, n)))
    {
        let mut room = room(opening, Some(FISCHER));
        while let GameState { choices: Some(choices), seq, turn: Some(seat), .. } = state(&room, 0)
        {
            let (before, choice) = (state(&room, 0), choices[seq as usize * step % choices.len()]);
            room.play(seat, seq, choice, 0).unwrap();
            let mut undone = room.clone();
            agree(&mut undone, seat, OfferKind::Undo, 0);
            assert_eq!(state(&undone, 0).decisions, before.decisions);
            assert_eq!(Room::from_json("g".into(), &room.to_json()).as_ref(), Ok(&room));
            assert_eq!(Some(state(&room, 0).replay().unwrap().actor()), room.turn());
        }
    }
}

#[test]
fn a_room_stored_by_version_1_opens() {
    let room = Room::from_json("g".into(), FIXTURE).unwrap();
    let seen = state(&room, 7000);
    assert_eq!((seen.seq, seen.moves.len(), seen.turn), (5, 4, Some(Second)));
    assert_eq!((seen.offer.unwrap().kind, &*seen.chat[0].text), (OfferKind::Draw, "Good luck"));
    assert_eq!(clocks(&room, 7000), [12_000, 7000]);
}
