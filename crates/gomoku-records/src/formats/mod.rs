//! One module for each format, and what several of them share.

pub mod binary;
pub mod json;
pub mod lists;
pub mod renlib;
pub mod rif;
pub mod sgf;

use ludens_gomoku::Point;

use crate::{Error, ErrorKind, Format, Record};

/// The point at `x` from the left and `y` from the top, both counted from zero.
fn from_top(x: i64, y: i64, size: u8) -> Option<Point> {
    let within = |at: i64| u8::try_from(at).ok().filter(|&at| at < size);
    let (x, y) = (within(x)?, within(y)?);
    Point::new(x, size - 1 - y)
}

/// The inverse of [`from_top`].
fn to_top(point: Point, size: u8) -> (u8, u8) {
    (point.column(), size - 1 - point.row())
}

/// The only board of RenLib, RenjuNet and binary pos files.
const RENJU_SIZE: u8 = 15;

fn require_renju_board(record: &Record, format: Format) -> Result<(), Error> {
    match record.size() {
        RENJU_SIZE => Ok(()),
        size => {
            let cause = format!("a {format} file holds only 15x15 boards, not {size}x{size}");
            Err(Error::new(ErrorKind::Unfit, cause))
        }
    }
}
