//! Carries one session's messages over a WebSocket.

use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use axum::response::Response;
use ludens_app::{Action, Session, error_message};
use tokio::sync::mpsc;
use tokio::task::block_in_place;

use crate::Shared;
use crate::pool::Report;

/// The largest message from a page. `web/shell/connection.js` knows the same figure.
const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// A page that takes nothing for this long is dropped.
const SEND_TIMEOUT: Duration = Duration::from_secs(20);
/// Events that may wait for a connection before its jobs are held up.
const REPORT_BACKLOG: usize = 32;

pub async fn upgrade(
    State(shared): State<Shared>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let session = Session::new(shared.owners.storage(peer.ip(), &headers));
    request
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .on_upgrade(|socket| connect(socket, session, shared))
}

async fn connect(mut socket: WebSocket, session: Session, shared: Shared) {
    let mut closing = shared.closing.subscribe();
    let farewell = tokio::select! {
        farewell = converse(&mut socket, session, &shared) => farewell,
        _ = closing.wait_for(|&closing| closing) => {
            Some(CloseFrame { code: close_code::AWAY, reason: "the server is stopping".into() })
        }
    };
    send(&mut socket, Message::Close(farewell)).await;
}

/// Runs a session until the connection ends. Dropping the session cancels its jobs.
async fn converse(
    socket: &mut WebSocket,
    mut session: Session,
    shared: &Shared,
) -> Option<CloseFrame> {
    let (reporter, mut reports) = mpsc::channel(REPORT_BACKLOG);
    let error = |cause| vec![Action::Text(error_message(cause))];
    loop {
        // A screen may compute for some milliseconds, which other sockets shouldn't wait for.
        let actions = tokio::select! {
            message = socket.recv() => match message? {
                Ok(Message::Text(text)) => block_in_place(|| session.receive(&text, now_ms())),
                Ok(Message::Binary(_)) => error("malformed message: expected text, not bytes"),
                Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_)) => continue,
                Err(_) => {
                    let limit = MAX_MESSAGE_BYTES >> 20;
                    let reason = format!("a message must be UTF-8 text of at most {limit} MB");
                    return Some(CloseFrame { code: close_code::POLICY, reason: reason.into() });
                }
            },
            report = reports.recv() => match report? {
                Report::Event(event) => block_in_place(|| session.deliver(event, now_ms())),
                Report::Panicked => error("a search failed through a fault in Ludens"),
            },
        };
        for action in actions {
            match action {
                Action::Text(text) => send(socket, Message::text(text)).await?,
                Action::Bytes(frame) => send(socket, Message::binary(frame)).await?,
                Action::Run(task) => shared.pool.start(task, reporter.clone()),
            }
        }
    }
}

/// `None` if the page has gone or has stopped reading.
async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    tokio::time::timeout(SEND_TIMEOUT, socket.send(message)).await.ok()?.ok()
}

fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
