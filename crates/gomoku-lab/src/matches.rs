//! Games in pairs: each opening once with either colour.

use std::time::{Duration, Instant};

use anyhow::Result;
use ludens_gomoku::{Color, Game, Position, Stamp};

use crate::player::Player;

/// One game of a match. Player 0 is the first entrant.
pub struct Played {
    /// The moves after the opening, and the result.
    pub game: Game,
    /// The first entrant's colour.
    pub first_plays: Color,
    /// The player who crashed, ran out of time or made an illegal move, and what happened.
    pub forfeit: Option<(usize, String)>,
    /// By player, the time of each move.
    pub times: [Vec<Duration>; 2],
}

impl Played {
    /// The first entrant's result in half points. `None` for a forfeit, which says nothing of
    /// strength.
    pub fn half_points(&self) -> Option<usize> {
        let winner = self.game.outcome()?.winner;
        Some(winner.map_or(1, |winner| if winner == self.first_plays { 2 } else { 0 }))
    }
}

/// Plays an opening with both colours. A game is drawn once it has `draw_after` stones.
pub fn play_pair(
    players: &mut [Box<dyn Player>; 2],
    opening: &Position,
    draw_after: usize,
    seed: u64,
) -> Result<[Played; 2]> {
    let [black, white] = Color::BOTH.map(|color| play(players, opening, color, draw_after, seed));
    Ok([black?, white?])
}

fn play(
    players: &mut [Box<dyn Player>; 2],
    opening: &Position,
    first_plays: Color,
    draw_after: usize,
    seed: u64,
) -> Result<Played> {
    // Starting from the empty board keeps the opening's moves in order, which renju engines need.
    let mut game = Game::new(opening.rule(), opening.size())?;
    opening.moves().iter().try_for_each(|&played| game.play(played, Stamp::default()))?;
    for (seat, player) in (0..).zip(players.iter_mut()) {
        player.begin(opening, seed.wrapping_mul(4).wrapping_add(2 * first_plays as u64 + seat))?;
    }
    let (mut times, mut forfeit) = ([Vec::new(), Vec::new()], None);
    while game.outcome().is_none() && forfeit.is_none() {
        if game.position().stone_count() >= draw_after {
            game.agree_draw()?;
            break;
        }
        let seat = usize::from(game.position().to_move() != first_plays);
        players[seat].get_ready();
        let started = Instant::now();
        let chosen = players[seat].choose(game.position());
        times[seat].push(started.elapsed());
        let made = chosen.and_then(|played| Ok(game.play(played, Stamp::default())?));
        forfeit = made.err().map(|fault| (seat, format!("{fault:#}")));
    }
    Ok(Played { game, first_plays, forfeit, times })
}
