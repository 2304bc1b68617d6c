//! How much the server gives to one visitor, and to all of them.

macro_rules! limits {
    ($(#[doc = $about:literal] $name:ident = $default:expr;)*) => {
        /// Each is a limit for one visitor, unless it says otherwise.
        #[derive(Clone, Copy, Debug)]
        pub struct Limits {
            $(#[doc = $about] pub $name: u32,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Limits {
            fn fields(&mut self) -> Vec<(String, &mut u32)> {
                vec![$((stringify!($name).replace('_', "-"), &mut self.$name),)*]
            }
        }
    };
}

limits! {
    /// Open WebSockets.
    connections = 16;
    /// Messages of the online protocol, on one connection.
    messages_per_second = 20;
    /// Unfinished online games.
    games = 20;
    /// Challenges and offers of a rematch.
    new_games_per_hour = 120;
    /// Seconds of searching and simulating.
    engine_seconds_per_hour = 1800;
    /// Searches that run at one time.
    jobs = 3;
    /// The size of the library.
    library_mb = 20;
    /// How many visitors' connections, new games and engine time one network address gets.
    visitors_per_address = 30;
    /// Open connections of any kind, in all.
    server_connections = 10_000;
    /// Unfinished online games, in all.
    server_games = 10_000;
    /// Finished online games that are kept, in all.
    finished_games = 200_000;
    /// The size of the file of all libraries, past which only the owner can add to it.
    server_library_mb = 2000;
}

impl Limits {
    /// Changes one limit, given as `NAME=NUMBER`.
    pub fn set(&mut self, setting: &str) -> Result<(), String> {
        let (name, number) = setting.split_once('=').unwrap_or((setting, ""));
        let mut fields = self.fields();
        let Some((_, field)) = fields.iter_mut().find(|(each, _)| each == name.trim()) else {
            let names: Vec<_> = fields.into_iter().map(|(name, _)| name).collect();
            return Err(format!("there is no limit {name:?}; they are {}", names.join(", ")));
        };
        let number = number.trim().parse().ok().filter(|number| (1..=100_000_000).contains(number));
        **field = number.ok_or_else(|| format!("write {name}=N, with N from 1 to 100000000"))?;
        Ok(())
    }
}
