//! Carries the online protocol over a WebSocket.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use ludens_app::online::PlayerId;
use ludens_app::online::protocol::{Code, Envelope, Fault, OfferKind, Reply, Request};
use serde::de::IgnoredAny;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::{Body, Command, Outgoing};
use crate::Shared;
use crate::identity::{Token, Visitor};
use crate::listener::Place;
use crate::quota::{Bucket, Pass};
use crate::wire::{close, farewell, pings, send, until_closing};

const MAX_MESSAGE_BYTES: usize = 4096;
/// Thousands of sockets each keep this much, and most requests are under 100 bytes.
const READ_BUFFER_BYTES: usize = 1024;
/// The messages that may wait for a reader before it is dropped.
const BACKLOG: usize = 256;
const HELLO_TIME: Duration = Duration::from_secs(10);
/// The seconds' worth of messages that may come at once.
const BURST_SECONDS: f64 = 5.0;

/// The lobby is the hall's dearest answer, so it counts as this many messages more.
const LOBBY_SURCHARGE: f64 = 4.0;

static LINES: AtomicU64 = AtomicU64::new(0);

pub async fn upgrade(
    State(shared): State<Shared>,
    Extension(place): Extension<Place>,
    visitor: Visitor,
    request: WebSocketUpgrade,
) -> Response {
    request
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .on_upgrade(async move |mut socket| {
            let mut closing = shared.closing.subscribe();
            let farewell =
                until_closing(&mut closing, converse(&mut socket, visitor, &shared)).await;
            close(socket, farewell, place).await;
        })
}

/// Says why the conversation ends, if the client is still there to hear it.
async fn converse(socket: &mut WebSocket, visitor: Visitor, shared: &Shared) -> Option<CloseFrame> {
    let Ok(greeting) = timeout(HELLO_TIME, socket.recv()).await else {
        return farewell(close_code::POLICY, "no hello came");
    };
    let (id, hello) = parse(&greeting?.ok()?);
    let (mut line, token) = match hello.and_then(|hello| Line::open(hello, visitor, shared)) {
        Ok(opened) => opened,
        Err(fault) => {
            let code =
                if fault.code == Code::Malformed { close_code::POLICY } else { close_code::AGAIN };
            reply(socket, id, Reply::Error(fault), shared).await?;
            return farewell(code, "hello was refused");
        }
    };
    reply(socket, id, Reply::Welcome { token }, shared).await?;

    let mut pings = pings();
    let mut is_silent = false;
    loop {
        let flow = tokio::select! {
            message = socket.recv(), if line.asked.is_none() => {
                is_silent = false;
                line.hear(message?.ok(), socket, shared).await
            }
            outgoing = line.inbox.recv() => line.tell(outgoing, socket, shared).await,
            _ = pings.tick() => {
                if std::mem::replace(&mut is_silent, line.asked.is_none()) {
                    return None;
                }
                go_on(send(socket, Message::Ping(Default::default())).await)
            }
        };
        if let Break(farewell) = flow {
            return farewell;
        }
    }
}

/// Whether a conversation goes on, or its farewell.
type Flow = ControlFlow<Option<CloseFrame>>;

fn go_on(sent: Option<()>) -> Flow {
    sent.map_or(Break(None), Continue)
}

/// A client's place in the hall, which it leaves when this is dropped.
struct Line {
    number: u64,
    player: PlayerId,
    with_view: bool,
    pass: Pass,
    allowance: Bucket,
    /// When the request that is with the hall arrived, and whether it is a move.
    asked: Option<(Instant, bool)>,
    hall: Sender<Command>,
    inbox: mpsc::Receiver<Outgoing>,
}

impl Line {
    /// Also returns the token, if it is a new one.
    fn open(
        hello: Request,
        mut visitor: Visitor,
        shared: &Shared,
    ) -> Result<(Self, Option<String>), Fault> {
        let Request::Hello { token, view } = hello else {
            return Err(Code::Malformed.because("the first message must be hello"));
        };
        let given = token.map(|token| token.parse()).transpose();
        let given = given.map_err(|cause| Code::Malformed.because(cause))?;
        let mut minted = None;
        let token = given.or(visitor.token.take());
        let player = token.unwrap_or_else(|| minted.insert(Token::new()).clone()).player();
        let hall = shared.hall.clone().map_err(|cause| Code::Storage.because(cause))?;
        let pass =
            shared.quotas.admit(&visitor, &player).map_err(|cause| Code::Limit.because(cause))?;
        let (number, (outbox, inbox)) =
            (LINES.fetch_add(1, Ordering::Relaxed), mpsc::channel(BACKLOG));
        // If the hall has stopped, the inbox is closed, and that ends the conversation.
        let _ = hall.send(Command::Connect { line: number, player: player.clone(), outbox });
        let rate = f64::from(shared.limits.messages_per_second);
        let allowance = Bucket::new(rate * BURST_SECONDS, rate);
        let line =
            Self { number, player, with_view: view, pass, allowance, asked: None, hall, inbox };
        Ok((line, minted.map(|token| token.reveal().into())))
    }

    /// Takes a message from the client. `None` is one that broke the rules of WebSockets or of size.
    async fn hear(
        &mut self,
        message: Option<Message>,
        socket: &mut WebSocket,
        shared: &Shared,
    ) -> Flow {
        let Some(message) = message else {
            let rule = format!("a message must be UTF-8 text of at most {MAX_MESSAGE_BYTES} bytes");
            return Break(farewell(close_code::SIZE, &rule));
        };
        if !self.allowance.take(1.0) {
            let most = shared.limits.messages_per_second;
            let fault = Code::Limit.because(format!("send at most {most} messages a second"));
            reply(socket, None, Reply::Error(fault), shared).await;
            return Break(farewell(close_code::POLICY, "too many messages"));
        }
        if !matches!(message, Message::Text(_) | Message::Binary(_)) {
            return Continue(());
        }
        let (id, request) = parse(&message);
        go_on(match request.and_then(|request| self.admit(request)) {
            Ok(Request::Ping) => reply(socket, id, Reply::Pong, shared).await,
            Ok(request) => {
                let arrived = Instant::now();
                self.asked = Some((arrived, matches!(request, Request::Play { .. })));
                self.hall.send(Command::Request { line: self.number, id, request, arrived }).ok()
            }
            Err(fault) => reply(socket, id, Reply::Error(fault), shared).await,
        })
    }

    /// Passes a message of the hall on, unless the hall has dropped this line.
    async fn tell(
        &mut self,
        outgoing: Option<Outgoing>,
        socket: &mut WebSocket,
        shared: &Shared,
    ) -> Flow {
        let Some(Outgoing { answers, body }) = outgoing.filter(|_| !self.inbox.is_closed()) else {
            return Break(farewell(close_code::AGAIN, "messages were read too slowly"));
        };
        let (asked, message) = (self.asked.take_if(|_| answers.is_some()), self.render(body));
        if let (Some((arrived, true)), Reply::Game(_)) = (asked, &message) {
            shared.metrics.move_seconds.observe(arrived.elapsed().as_secs_f64());
        }
        go_on(reply(socket, answers.flatten(), message, shared).await)
    }

    fn admit(&mut self, request: Request) -> Result<Request, Fault> {
        match request {
            Request::Create { .. } | Request::Offer { kind: OfferKind::Rematch, .. } => {
                self.pass.start_game().map_err(|cause| Code::Limit.because(cause))?;
            }
            Request::Lobby => _ = self.allowance.borrow(LOBBY_SURCHARGE),
            _ => {}
        }
        Ok(request)
    }

    fn render(&self, body: Body) -> Reply {
        match body {
            Body::Reply(reply) => reply,
            Body::Game(room, presence, now) => {
                Reply::Game(room.show(&self.player, presence, now, self.with_view).into())
            }
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let _ = self.hall.send(Command::Disconnect { line: self.number });
    }
}

/// A request and its id, which even a malformed one may have.
fn parse(message: &Message) -> (Option<u64>, Result<Request, Fault>) {
    let Message::Text(text) = message else {
        return (None, Err(Code::Malformed.because("expected text")));
    };
    match serde_json::from_str(text) {
        Ok(Envelope { id, body }) => (id, Ok(body)),
        Err(cause) => {
            let bare = serde_json::from_str::<Envelope<IgnoredAny>>(text);
            (bare.ok().and_then(|bare| bare.id), Err(Code::Malformed.because(cause)))
        }
    }
}

async fn reply(
    socket: &mut WebSocket,
    id: Option<u64>,
    body: Reply,
    shared: &Shared,
) -> Option<()> {
    if let Reply::Error(fault) = &body {
        shared.metrics.count_refusal(fault.code);
    }
    let text = serde_json::to_string(&Envelope { id, body }).expect("a reply is plain data");
    send(socket, Message::text(text)).await
}
