//! The search's constants. Depths are in plies, margins in score units, and surprise (the
//! negative log of a move's probability under the policy) in nats.

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The search's constants, which `ludens gomoku tune` fits by SPSA.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Params {
            /// Each constant's name, its value, and a change that is large enough to measure.
            pub fn fields(&mut self) -> Vec<(&'static str, &mut f32, f32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

params! {
    /// The depth that an answer to a three costs. A quiet move costs one, and a block nothing.
    defence_cost = 0.5, step 0.2;
    /// The depth that a four costs.
    four_cost = 0.7, step 0.2;
    /// How far above beta a value must be, per ply of depth, to be trusted without search.
    futility = 70.0, step 25.0;
    /// The same margin's constant part.
    futility_base = 30.0, step 30.0;
    /// How far below alpha a value must be, per ply of depth, to be given up.
    razor = 130.0, step 45.0;
    /// The same margin's constant part.
    razor_base = 80.0, step 50.0;
    /// The surprise past which moves are skipped: its constant part.
    prune_base = 1.8, step 0.5;
    /// Its growth with the square root of the depth.
    prune_growth = 1.4, step 0.35;
    /// Reduction per nat of surprise: its constant part.
    reduce_surprise = 0.3, step 0.15;
    /// Its growth with the log of the depth.
    reduce_growth = 0.2, step 0.08;
    /// Reduction by the log of the move's rank times the log of the depth.
    reduce_rank = 0.2, step 0.12;
    /// Taken off every reduction.
    reduce_relief = 0.6, step 0.4;
    /// Added where a cut-off is expected.
    reduce_cut = 0.7, step 0.45;
    /// Taken off on the principal variation.
    reduce_principal = 0.8, step 0.45;
    /// Taken off the depth of a deep node that has no stored move.
    unexplored = 0.7, step 0.45;
    /// Taken off the depth once a move has raised alpha.
    after_raise = 0.7, step 0.45;
    /// How far below the stored move, per ply of depth, all others must stay to make it singular.
    singular_margin = 6.0, step 3.0;
    /// The depth that a singular move gains.
    singular_gain = 0.9, step 0.35;
    /// The logit that a full history score adds.
    history = 1.2, step 0.6;
    /// The logit added for having refuted a sibling.
    killer = 1.2, step 0.6;
}
