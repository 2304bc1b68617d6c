//! Undo, draw and rematch, which need both players.

use ludens_gomoku::Seat;

use super::{Room, SEATS, replay};
use crate::online::TimeControl;
use crate::online::protocol::{Code, Fault, Offer, OfferKind, Reason};

impl Room {
    /// Makes an offer. Returns whether the opponent has made the same, so that it can be accepted.
    pub fn offer(&mut self, seat: Seat, seq: u32, kind: OfferKind) -> Result<bool, Fault> {
        self.check_seq(seq)?;
        let offer = Offer { kind, by: seat };
        match kind {
            OfferKind::Undo => self.check_running().and_then(|_| self.plays_before(seat).map(drop)),
            OfferKind::Draw => self.check_running().map(drop),
            OfferKind::Rematch => self.check_rematch(),
        }?;
        match self.kept.offer {
            Some(theirs) if theirs.by != seat && theirs.kind == kind && kind != OfferKind::Undo => {
                return Ok(true);
            }
            Some(theirs) if theirs.by != seat => {
                return Err(Code::Illegal.because("answer the opponent's offer first"));
            }
            _ if self.kept.declined.contains(&offer) => {
                return Err(Code::Illegal.because("that offer was just refused"));
            }
            _ => self.kept.offer = Some(offer),
        }
        Ok(false)
    }

    /// Accepts the opponent's offer. A rematch is returned, as a room named by `new_id`.
    pub fn accept(
        &mut self,
        seat: Seat,
        (seq, kind): (u32, OfferKind),
        new_id: impl FnOnce() -> String,
        now: u64,
    ) -> Result<Option<Self>, Fault> {
        self.check_seq(seq)?;
        if self.kept.offer != Some(Offer { kind, by: !seat }) {
            return Err(Code::Illegal.because("the opponent has no such offer open"));
        }
        let mut rematch = None;
        match kind {
            OfferKind::Draw => self.finish(None, Reason::Agreement, now),
            OfferKind::Undo => {
                let kept = self.plays_before(!seat)?;
                let game = replay(self.kept.terms, &self.kept.plays[..kept])?;
                self.kept.clocks_ms = SEATS.map(|seat| match self.kept.terms.clock {
                    Some(TimeControl::Move { ms }) => ms,
                    _ => self.clock_ms(seat, now),
                });
                self.kept.plays.truncate(kept);
                self.game = game;
                self.next_position(now);
            }
            OfferKind::Rematch => {
                let [first, second] =
                    self.kept.people.clone().map(|person| person.expect("both made the offer"));
                let (terms, listed) = (self.kept.terms, self.kept.listed);
                let mut room = Self::new(new_id(), terms, listed, (Seat::First, second), now)?;
                room.join(first, now)?;
                self.kept.rematch = Some(room.id.clone());
                rematch = Some(room);
            }
        }
        self.kept.offer = None;
        Ok(rematch)
    }

    /// Refuses the opponent's offer, or takes back one's own.
    pub fn decline(&mut self, seat: Seat) {
        self.kept.declined.extend(self.kept.offer.take().filter(|offer| offer.by != seat));
    }

    fn check_rematch(&self) -> Result<(), Fault> {
        let was_played = self.kept.result.is_some() && self.kept.people.iter().all(Option::is_some);
        let fault = || Code::Illegal.because("only a finished game has a rematch, and only one");
        (was_played && self.kept.rematch.is_none()).then_some(()).ok_or_else(fault)
    }
}
