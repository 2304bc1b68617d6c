//! The board as the manager has described it. The manager is the referee, so any stones stand.

use ludens_gomoku::{Color, Move, Position, Rule};

use super::wire::{excerpt, format_move, parse_move};

#[derive(Clone)]
pub struct Stones {
    pub size: u8,
    /// In the order in which they came.
    moves: Vec<(Move, Color)>,
    pub to_move: Color,
}

impl Stones {
    pub fn new(size: u8) -> Self {
        Self { size, moves: Vec::new(), to_move: Color::Black }
    }

    /// The lines of `BOARD`: `x,y,1` for the engine's stones and `x,y,2` for the opponent's.
    /// The first is black. Returns the engine's colour too.
    pub fn from_board(size: u8, lines: &[String]) -> Result<(Self, Color), String> {
        let (mut stones, mut engine) = (Self::new(size), None);
        for (number, line) in (1..).zip(lines) {
            let mut add = || {
                let (point, own) =
                    match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
                        Some((point, owner @ ("1" | "2"))) if point.contains(',') => {
                            (point, owner == "1")
                        }
                        Some((point, "3")) if point.contains(',') => {
                            return Err("continuous games are not supported".into());
                        }
                        _ => return Err(format!("{:?} is not x,y,1 or x,y,2", excerpt(line))),
                    };
                let engine = *engine.get_or_insert(if own { Color::Black } else { Color::White });
                stones.to_move = if own { engine } else { !engine };
                stones.play(parse_move(point, size)?)
            };
            add().map_err(|cause: String| format!("stone {number}: {cause}"))?;
        }
        Ok((stones, engine.unwrap_or(Color::Black)))
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Adds a move of the side to move.
    pub fn play(&mut self, played: Move) -> Result<(), String> {
        if played != Move::Pass && self.moves.iter().any(|&(earlier, _)| earlier == played) {
            return Err(format!("{} is occupied", format_move(played, self.size)));
        }
        self.moves.push((played, self.to_move));
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Removes a stone, and gives the turn to its owner.
    pub fn take_back(&mut self, played: Move) -> Result<(), String> {
        let index = self.moves.iter().rposition(|&(earlier, _)| earlier == played);
        let index =
            index.ok_or_else(|| format!("{} has no stone", format_move(played, self.size)))?;
        self.to_move = self.moves.remove(index).1;
        Ok(())
    }

    pub fn position(&self, rule: Rule) -> Position {
        // The policy looks at the last two moves, so they are played and not just set up.
        let with_history = |played: usize| {
            let (earlier, recent) = self.moves.split_at(self.moves.len().checked_sub(played)?);
            let of = |color| {
                earlier
                    .iter()
                    .filter(|m| m.1 == color)
                    .filter_map(|m| m.0.point())
                    .collect::<Vec<_>>()
            };
            let first = recent.first().map_or(self.to_move, |&(_, color)| color);
            let mut position =
                Position::from_stones(rule, self.size, &of(Color::Black), &of(Color::White), first)
                    .ok()?;
            for &(played, color) in recent {
                (color == position.to_move()).then(|| position.play(played).ok())??;
            }
            (position.to_move() == self.to_move).then_some(position)
        };
        [2, 1, 0]
            .into_iter()
            .find_map(with_history)
            .expect("the stones are distinct and on the board")
    }
}
