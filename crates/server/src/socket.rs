//! Carries one session's messages over a WebSocket.

use std::sync::Arc;
use std::time::SystemTime;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use ludens_app::online::PlayerId;
use ludens_app::{Action, Session, Storage, error_message};
use ludens_gomoku_library::{Library, Quota};
use serde_json::json;
use tokio::sync::mpsc;

use crate::Shared;
use crate::identity::{Token, Visitor};
use crate::listener::Place;
use crate::pool::Report;
use crate::quota::{Bucket, Pass};
use crate::wire::{close, farewell, pings, send, until_closing};

/// The largest message from a page. `web/shell/connection.js` knows the same figure.
const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// A faster page is made to wait. A stream asks once for every frame that is drawn.
const MESSAGES_PER_SECOND: f64 = 1000.0;
/// Events that may wait for a connection before its jobs are held up.
const REPORT_BACKLOG: usize = 32;
const NO_ADVICE: &str = "the engine is off while your online game runs";

enum Input {
    /// `None` is a message that broke the rules of WebSockets or of size.
    Page(Option<Message>),
    Job(Report),
    Ping,
}

pub async fn upgrade(
    State(shared): State<Shared>,
    Extension(place): Extension<Place>,
    visitor: Visitor,
    request: WebSocketUpgrade,
) -> Response {
    let player = visitor.token.clone().unwrap_or_else(Token::new).player();
    let pass = match shared.quotas.admit(&visitor, &player) {
        Ok(pass) => Arc::new(pass),
        Err(cause) => return (StatusCode::TOO_MANY_REQUESTS, cause).into_response(),
    };
    let session = Session::new(storage(&shared, &visitor, &player));
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(async move |mut socket| {
        let mut closing = shared.closing.subscribe();
        let conversation = converse(&mut socket, session, player, pass, &shared);
        let farewell = until_closing(&mut closing, conversation).await;
        close(socket, farewell, place).await;
    })
}

/// The owner has the shelf that the command line uses, and each visitor has one of their own.
fn storage(
    Shared { library, limits, .. }: &Shared,
    visitor: &Visitor,
    player: &PlayerId,
) -> Storage {
    let quota = Quota { shelf_mb: limits.library_mb, file_mb: limits.server_library_mb };
    match library {
        Err(cause) => Storage::unavailable(cause),
        Ok(library) if visitor.is_owner => Storage::new(library.shelf(Library::LOCAL_OWNER)),
        Ok(_) if visitor.token.is_none() => Storage::unavailable("a library needs cookies here"),
        Ok(library) => Storage::new(library.shelf_within(&player.0, Some(quota))),
    }
}

/// Runs a session until the connection ends. Dropping the session cancels its jobs.
async fn converse(
    socket: &mut WebSocket,
    mut session: Session,
    player: PlayerId,
    pass: Arc<Pass>,
    Shared { pool, players, limits, .. }: &Shared,
) -> Option<CloseFrame> {
    let (reporter, mut reports) = mpsc::channel(REPORT_BACKLOG);
    let mut allowance = Bucket::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
    let error = |cause| vec![Action::Text(error_message(cause))];
    // The record screens gather a file in memory. It comes in base64, which is a third larger.
    let mut upload_left = (u64::from(limits.library_mb) << 20) * 4 / 3;
    let mut pings = pings();
    loop {
        let input = tokio::select! {
            message = socket.recv() => Input::Page(message?.ok()),
            report = reports.recv() => Input::Job(report?),
            _ = pings.tick() => Input::Ping,
        };
        if matches!(input, Input::Page(_))
            && let debt = allowance.borrow(1.0)
            && !debt.is_zero()
        {
            tokio::time::sleep(debt).await;
        }
        let actions = match input {
            Input::Page(Some(Message::Text(text))) => {
                if !pass.is_owner && text.len() as u64 > upload_left {
                    let cause = format!("a visitor may send {} MB at a time", limits.library_mb);
                    send(socket, Message::text(error_message(&cause))).await?;
                    return farewell(close_code::POLICY, &cause);
                }
                let receive = || match players.is_playing(&player) && session.advises(Some(&text)) {
                    true => {
                        vec![Action::Text(json!({"error": NO_ADVICE, "barred": true}).to_string())]
                    }
                    false => session.receive(&text, now_ms()),
                };
                let actions = pool.step(&pass, receive).await;
                if session.takes_files() {
                    upload_left = upload_left.saturating_sub(text.len() as u64);
                }
                actions
            }
            Input::Page(Some(Message::Binary(_))) => {
                error("malformed message: expected text, not bytes")
            }
            Input::Page(Some(_)) => continue,
            Input::Page(None) => {
                let limit = MAX_MESSAGE_BYTES >> 20;
                let rule = format!("a message must be UTF-8 text of at most {limit} MB");
                return farewell(close_code::POLICY, &rule);
            }
            // A search from before the game began. The page comes back, and is barred.
            Input::Job(Report::Event(_))
                if session.advises(None) && players.is_playing(&player) =>
            {
                return farewell(close_code::POLICY, NO_ADVICE);
            }
            Input::Job(Report::Event(event)) => {
                pool.step(&pass, || session.deliver(event, now_ms())).await
            }
            Input::Job(Report::Trouble(cause)) => error(cause),
            Input::Ping => {
                send(socket, Message::Ping(Default::default())).await?;
                continue;
            }
        };
        for action in actions {
            match action {
                Action::Text(text) => send(socket, Message::text(text)).await?,
                Action::Bytes(frame) => send(socket, Message::binary(frame)).await?,
                Action::Run(task) => {
                    pool.start(task, session.searches(), Arc::clone(&pass), reporter.clone());
                }
            }
        }
    }
}

fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
