//! What the two kinds of WebSocket have in common.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::watch;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use crate::listener::Place;

/// A client that takes nothing for this long is dropped.
const SEND_TIME: Duration = Duration::from_secs(20);
const CLOSE_TIME: Duration = Duration::from_secs(1);
const PING_TIME: Duration = Duration::from_secs(20);

/// When to ping. That finds the dead connections, and keeps proxies from closing the quiet ones.
pub fn pings() -> Interval {
    let mut pings = interval_at(Instant::now() + PING_TIME, PING_TIME);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    pings
}

/// `None` if the client has gone or has stopped reading.
pub async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SEND_TIME, socket.send(message)).await.ok()?.ok()
}

pub fn farewell(code: u16, reason: &str) -> Option<CloseFrame> {
    Some(CloseFrame { code, reason: reason.into() })
}

/// Lets a conversation go on until it ends or the server stops, and returns its farewell.
pub async fn until_closing(
    closing: &mut watch::Receiver<bool>,
    conversation: impl Future<Output = Option<CloseFrame>>,
) -> Option<CloseFrame> {
    tokio::select! {
        biased;
        _ = closing.wait_for(|&closing| closing) => {
            farewell(close_code::AWAY, "the server is stopping")
        }
        farewell = conversation => farewell,
    }
}

/// Reads on for a moment, since closing on unread input would reset the connection and could take
/// the last error with it.
pub async fn close(mut socket: WebSocket, farewell: Option<CloseFrame>, _place: Place) {
    let closed = async {
        let _ = socket.send(Message::Close(farewell)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(CLOSE_TIME, closed).await;
}
