use std::sync::atomic::Ordering;
use std::sync::mpsc;

use ts_rs::TS;

use super::*;
use crate::Job;
use crate::harness::Harness;

#[derive(Default)]
struct Counter {
    total: u32,
    job: Option<Job>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Request {
    Add { amount: u32 },
    Work,
    Hurry,
    Cancel,
    Frame,
}

impl Screen for Counter {
    const NAME: &'static str = "counter";
    type Request = Request;
    type Reply = u32;
    type Event = u32;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        match request {
            Request::Add { amount } => {
                self.total = self.total.checked_add(amount).ok_or("too much")?;
                out.reply(self.total);
            }
            Request::Work => {
                self.job = Some(out.spawn(|job| {
                    job.progress(1);
                    if job.stop_flag().load(Ordering::Relaxed) { 2 } else { 100 }
                }));
            }
            Request::Hurry => self.job.iter().for_each(Job::hurry),
            Request::Cancel => self.job = None,
            Request::Frame => out.bytes(vec![7]),
        }
        Ok(())
    }

    fn event(&mut self, event: u32, out: &mut Effects<Self>) {
        out.reply(event);
    }
}

fn session() -> Session {
    const COUNTER: &[Entry] = &[Entry::of::<Counter>()];
    Session { screens: COUNTER, ..Session::default() }
}

fn envelope(request: &str) -> String {
    format!(r#"{{"screen": "counter", "request": {request}}}"#)
}

fn answer(session: &mut Session, message: &str) -> String {
    match &session.receive(message, 0)[..] {
        [Action::Text(text)] => text.clone(),
        _ => panic!("expected one text"),
    }
}

#[test]
fn bad_messages_name_their_cause_and_change_nothing() {
    let mut session = session();
    let add = envelope(r#"{"type": "add", "amount": 2}"#);
    assert_eq!(answer(&mut session, &add), r#"{"reply":2}"#);
    for (message, cause) in [
        (r#"{"screen": "coun"#.into(), "EOF while parsing a string at line 1 column 16"),
        ("7".into(), "expected an object with a screen and a request"),
        (r#"{"screen": "go", "request": 1}"#.into(), "no screen named"),
        (envelope(r#"{"type": "jump"}"#), "unknown variant `jump`"),
        (envelope(r#"{"type": "add"}"#), "missing field `amount`"),
        (envelope(r#"{"type": "add", "amount": 4294967295}"#), "too much"),
    ] {
        let error = answer(&mut session, &message);
        assert!(error.starts_with(r#"{"error":"#) && error.contains(cause), "{error}");
    }
    assert_eq!(answer(&mut session, &add), r#"{"reply":4}"#);
}

#[test]
fn events_on_their_way_are_dropped_once_the_job_is_cancelled() {
    let mut session = session();
    let Some(Action::Run(task)) = session.receive(&envelope(r#"{"type": "work"}"#), 0).pop() else {
        panic!("expected a task")
    };
    let (sender, events) = mpsc::channel();
    task.run(move |event| sender.send(event).unwrap());
    assert_eq!(session.deliver(events.recv().unwrap(), 0).len(), 1);
    session.receive(&envelope(r#"{"type": "cancel"}"#), 0);
    assert_eq!(session.deliver(events.recv().unwrap(), 0).len(), 0);
}

#[test]
fn a_job_reports_progress_and_a_hurried_one_still_answers() {
    let mut counter = Harness::<Counter>::default();
    counter.send(Request::Work).unwrap();
    assert_eq!(counter.run_jobs(), [1, 100]);
    counter.send(Request::Work).unwrap();
    counter.send(Request::Hurry).unwrap();
    assert_eq!(counter.run_jobs(), [1, 2]);
    counter.send(Request::Work).unwrap();
    counter.send(Request::Cancel).unwrap();
    assert!(counter.run_jobs().is_empty());
}

#[test]
fn frames_pass_as_bytes() {
    let mut counter = Harness::<Counter>::default();
    counter.send(Request::Frame).unwrap();
    assert_eq!(counter.frames, [[7]]);
}
