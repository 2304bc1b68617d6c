//! The `rust` blocks of README.md and docs/, as tests. Indented blocks and `rust,ignore`
//! ones are fragments, and are left out.

#[cfg(test)]
#[allow(unused, clippy::unit_arg, reason = "examples show values, and `main` may return ()")]
mod examples {
    use std::process::{ExitCode, Termination};

    /// The parts of Bevy that examples may use, under the name that games know.
    mod bevy {
        pub mod prelude {
            pub use bevy_app::prelude::*;
            pub use bevy_ecs::prelude::*;
            pub use bevy_math::prelude::*;
            pub use bevy_transform::prelude::*;
        }
    }

    fn succeeds(result: impl Termination) {
        assert_eq!(result.report(), ExitCode::SUCCESS);
    }

    include!(concat!(env!("OUT_DIR"), "/examples.rs"));
}
