//! `GET /metrics`, for Prometheus. They are counts and times, and name no game or visitor.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use ludens_app::online::protocol::Code;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::Shared;

pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub games: Gauge,
    pub move_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub commit_failures: Counter,
    pub dropped_readers: Counter,
    pub jobs_running: Gauge,
    pub jobs_waiting: Gauge,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let times = || Histogram::new(exponential_buckets(0.000_390_625, 2.0, 14));
        let mut registry = Registry::with_prefix("ludens");
        let all = &mut registry;
        Self {
            connections: add(all, "connections", "Open connections", Gauge::default()),
            games: add(all, "games", "Unfinished online games", Gauge::default()),
            move_seconds: add(all, "move_seconds", "From a move to its acknowledgement", times()),
            commit_seconds: add(all, "commit_seconds", "Writing a batch to the disk", times()),
            commit_failures: add(all, "commit_failures", "Batches not written", Counter::default()),
            dropped_readers: add(all, "dropped_readers", "Slow readers", Counter::default()),
            jobs_running: add(all, "jobs_running", "Searches that run", Gauge::default()),
            jobs_waiting: add(all, "jobs_waiting", "Searches that wait", Gauge::default()),
            refusals: add(all, "refusals", "Errors of the online protocol", Family::default()),
            registry,
        }
    }

    pub fn count_refusal(&self, code: Code) {
        let name = serde_json::to_value(code).ok().and_then(|name| name.as_str().map(Into::into));
        self.refusals.get_or_create(&[("code", name.unwrap_or_default())]).inc();
    }
}

/// One of a gauge's number, until it is dropped.
pub struct Counted(Gauge);

impl Counted {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub async fn serve(State(shared): State<Shared>) -> impl IntoResponse {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &shared.metrics.registry)
        .expect("a string takes any text");
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
