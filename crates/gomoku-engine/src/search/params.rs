//! The search's constants. Depths are in plies, margins in score units, and surprise (the
//! negative log of a move's probability under the policy) in nats.

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The search's constants, which `ludens gomoku lab tune` fits by SPSA.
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
    defence_cost = 0.4, step 0.2;
    /// The depth that a four costs.
    four_cost = 0.74, step 0.2;
    /// The depth that a four costs where it only puts off answering a three.
    delay_cost = 0.72, step 0.35;
    /// The depth that a three costs.
    three_cost = 0.92, step 0.25;
    /// How far above beta a value must be, per ply of depth, to be trusted without search.
    futility = 74.0, step 25.0;
    /// The same margin's constant part.
    futility_base = 4.86, step 30.0;
    /// Added to that margin where the opponent has a four-three or better to play.
    futility_threat = 54.0, step 50.0;
    /// How far below alpha a value must be, per ply of depth, to be given up.
    razor = 100.0, step 45.0;
    /// The same margin's constant part.
    razor_base = 42.0, step 50.0;
    /// The surprise past which moves are skipped: its constant part.
    prune_base = 1.09, step 0.5;
    /// Its growth with the square root of the depth.
    prune_growth = 1.37, step 0.35;
    /// Added to it on the principal variation.
    prune_principal = 1.53, step 0.7;
    /// Added to it instead among the answers to a three.
    prune_defence = 0.58, step 0.8;
    /// Taken off it per nat by which the value falls short of alpha.
    prune_shortfall = 0.39, step 0.5;
    /// Reduction per nat of surprise: its constant part.
    reduce_surprise = 0.41, step 0.15;
    /// Its growth with the log of the depth.
    reduce_growth = 0.22, step 0.08;
    /// Reduction by the log of the move's rank times the log of the depth.
    reduce_rank = 0.3, step 0.12;
    /// Taken off every reduction.
    reduce_relief = 1.03, step 0.4;
    /// Added where a cut-off is expected.
    reduce_cut = 1.39, step 0.45;
    /// Taken off on the principal variation.
    reduce_principal = 1.02, step 0.45;
    /// Taken off among the answers to a three.
    reduce_defence = 0.27, step 0.45;
    /// Added per nat by which the value falls short of alpha.
    reduce_shortfall = 0.17, step 0.4;
    /// The most depth that a reduced move gains by beating alpha clearly, or loses by barely doing so.
    retry_depth = 0.39, step 0.3;
    /// Taken off the depth of a deep node that has no stored move.
    unexplored = 0.58, step 0.45;
    /// Taken off the depth once a move has raised alpha.
    after_raise = 0.64, step 0.45;
    /// How far below the stored move, per ply of depth, all others must stay to make it singular.
    singular_margin = 5.36, step 3.0;
    /// The depth that a singular move gains.
    singular_gain = 0.69, step 0.35;
    /// The logit that a full history score adds.
    history = 1.35, step 0.6;
    /// The logit added for having refuted a sibling.
    killer = 1.06, step 0.6;
    /// The logit added for having refuted the opponent's last move elsewhere.
    counter = 0.97, step 0.6;
    /// The logit added for taking the point with which the opponent last refuted a move here.
    steal = 0.38, step 0.5;
    /// How much of the evaluation's remembered error is added to it.
    correction = 0.68, step 0.4;
    /// Half the root's first window around the last score.
    aspiration = 43.0, step 15.0;
}
