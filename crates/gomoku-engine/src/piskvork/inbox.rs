//! The manager's lines, read ahead so that some of them can stop a search.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

/// Longer lines are cut here, which makes them errors. The longest real one holds a path.
const MAX_LINE_BYTES: u64 = 8192;
/// Lines that may wait: many times the largest board.
const MAX_WAITING: usize = 8192;

pub struct Line {
    /// Trimmed, and never empty.
    pub text: String,
    /// Set by the first `yxstop` or `END` after this line.
    pub stop: Arc<AtomicBool>,
}

#[derive(Default)]
struct Signals {
    /// Set after every line, and at the end of the input.
    news: AtomicBool,
    end: AtomicBool,
}

pub struct Inbox {
    lines: Receiver<Line>,
    signals: Arc<Signals>,
}

impl Inbox {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, lines) = sync_channel(MAX_WAITING);
        let inbox = Self { lines, signals: Arc::default() };
        let signals = inbox.signals.clone();
        std::thread::spawn(move || {
            let (mut input, mut stop) = (BufReader::new(input), Arc::<AtomicBool>::default());
            while !signals.end.load(SeqCst)
                && let Some(text) = read_line(&mut input)
            {
                let is = |command: &str| text.eq_ignore_ascii_case(command);
                signals.end.store(is("END"), SeqCst);
                if is("END") || is("YXSTOP") || is("STOP") {
                    std::mem::take(&mut stop).store(true, SeqCst);
                }
                if sender.send(Line { text, stop: stop.clone() }).is_err() {
                    break;
                }
                signals.news.store(true, SeqCst);
            }
            drop(sender);
            signals.news.store(true, SeqCst);
        });
        inbox
    }

    /// Waits for the next line. `None` at the end of the input.
    pub fn next(&self) -> Option<Line> {
        self.lines.recv().ok()
    }

    /// The same, but runs `idle` first if no line is waiting. Its flag is set when one comes.
    pub fn next_after(&self, idle: impl FnOnce(&AtomicBool)) -> Option<Line> {
        self.signals.news.store(false, SeqCst);
        match self.lines.try_recv() {
            Err(TryRecvError::Empty) => {
                idle(&self.signals.news);
                self.next()
            }
            waiting => waiting.ok(),
        }
    }

    /// Whether `END` has come, even if lines before it are still waiting.
    pub fn has_ended(&self) -> bool {
        self.signals.end.load(SeqCst)
    }
}

/// The next line that isn't blank.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    loop {
        let mut bytes = Vec::new();
        input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        if !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            return Some(text.into());
        }
    }
}
