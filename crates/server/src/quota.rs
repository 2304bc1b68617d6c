//! Counts what each visitor uses. A token costs nothing, so each network address is counted too.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ludens_app::online::PlayerId;
use tokio::sync::Semaphore;

use crate::identity::Visitor;
use crate::{Limits, lock};

const HOUR_SECONDS: f64 = 3600.0;
/// Accounts that say nothing any more are dropped whenever their number has doubled, or is this.
const FIRST_SWEEP: usize = 1024;

/// An allowance that fills up again at a steady rate.
pub struct Bucket {
    capacity: f64,
    per_second: f64,
    left: f64,
    filled: Instant,
}

impl Bucket {
    pub fn new(capacity: f64, per_second: f64) -> Self {
        Self { capacity, per_second, left: capacity, filled: Instant::now() }
    }

    fn hourly(amount: f64) -> Self {
        Self::new(amount, amount / HOUR_SECONDS)
    }

    fn left(&mut self) -> f64 {
        let since = std::mem::replace(&mut self.filled, Instant::now());
        let gained = (self.filled - since).as_secs_f64() * self.per_second;
        self.left = (self.left + gained).min(self.capacity);
        self.left
    }

    /// Takes this much if it is there.
    pub fn take(&mut self, amount: f64) -> bool {
        let is_there = self.left() >= amount;
        if is_there {
            self.left -= amount;
        }
        is_there
    }

    /// Takes this much, and says how long it will be until the debt is paid.
    pub fn borrow(&mut self, amount: f64) -> Duration {
        self.left = self.left() - amount;
        Duration::from_secs_f64((-self.left).max(0.0) / self.per_second)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Visitor(PlayerId),
    Address(IpAddr),
}

struct Account {
    connections: u64,
    most_connections: u64,
    new_games: Bucket,
    engine_seconds: Bucket,
    jobs: Arc<Semaphore>,
}

impl Account {
    fn new(limits: Limits, visitors: u32) -> Arc<Mutex<Self>> {
        let hourly = |each| Bucket::hourly(f64::from(each) * f64::from(visitors));
        Arc::new(Mutex::new(Self {
            connections: 0,
            most_connections: u64::from(limits.connections) * u64::from(visitors),
            new_games: hourly(limits.new_games_per_hour),
            engine_seconds: hourly(limits.engine_seconds_per_hour),
            jobs: Arc::new(Semaphore::new(limits.jobs as usize)),
        }))
    }

    fn is_as_new(&mut self) -> bool {
        let is_full = |bucket: &mut Bucket| bucket.left() >= bucket.capacity;
        self.connections == 0 && is_full(&mut self.new_games) && is_full(&mut self.engine_seconds)
    }
}

#[derive(Default)]
struct Accounts {
    all: HashMap<Key, Arc<Mutex<Account>>>,
    after_sweep: usize,
}

pub struct Quotas {
    limits: Limits,
    accounts: Mutex<Accounts>,
}

impl Quotas {
    pub fn new(limits: Limits) -> Self {
        Self { limits, accounts: Mutex::default() }
    }

    /// Counts one more connection, for as long as its pass is held.
    pub fn admit(&self, visitor: &Visitor, player: &PlayerId) -> Result<Pass, &'static str> {
        let mut accounts = lock(&self.accounts);
        if accounts.all.len() >= FIRST_SWEEP.max(2 * accounts.after_sweep) {
            accounts.all.retain(|_, account| !lock(account).is_as_new());
            accounts.after_sweep = accounts.all.len();
        }
        let keys = [
            (Key::Visitor(player.clone()), 1),
            (Key::Address(visitor.address), self.limits.visitors_per_address),
        ];
        let accounts = keys.map(|(key, visitors)| {
            let new = || Account::new(self.limits, visitors);
            Arc::clone(accounts.all.entry(key).or_insert_with(new))
        });
        let pass = Pass { accounts, is_owner: visitor.is_owner };
        let fits = pass.each(|account| {
            account.connections += 1;
            account.connections <= account.most_connections
        });
        if fits == [true; 2] { Ok(pass) } else { Err("you have too many connections open") }
    }
}

/// One connection's hold on its visitor's account and its address's.
pub struct Pass {
    accounts: [Arc<Mutex<Account>>; 2],
    /// The owner's engine time has no limit.
    pub is_owner: bool,
}

impl Pass {
    fn each<T>(&self, visit: impl Fn(&mut Account) -> T) -> [T; 2] {
        self.accounts.each_ref().map(|account| visit(&mut lock(account)))
    }

    pub fn start_game(&self) -> Result<(), &'static str> {
        let is_allowed = self.accounts.iter().all(|account| lock(account).new_games.take(1.0));
        is_allowed.then_some(()).ok_or("you have started too many games in the last hour")
    }

    /// Charges engine time, and says how long it will be until there is some again.
    pub fn spend(&self, time: Duration) -> Duration {
        if self.is_owner {
            return Duration::ZERO;
        }
        let [own, shared] = self.each(|account| account.engine_seconds.borrow(time.as_secs_f64()));
        own.max(shared)
    }

    /// The slots for this visitor's searches.
    pub fn jobs(&self) -> Option<Arc<Semaphore>> {
        (!self.is_owner).then(|| Arc::clone(&lock(&self.accounts[0]).jobs))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.each(|account| account.connections -= 1);
    }
}
