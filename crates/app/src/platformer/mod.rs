//! The platformer's screen: playing, watching the planner, and editing.

mod gallery;
mod messages;
mod scene;
#[cfg(test)]
mod tests;

use ludens_platformer::agent::Controller;
use ludens_platformer::{
    self as game, Budget, Buttons, Form, Format, Level, Question, RouteCosts, Verdict, World,
};

use self::messages::{Agent, Frame, Judgement, Reply, Request};
use self::scene::Recorder;
use crate::{Effects, Job, JobContext, Refusal, Screen};

/// The budget of each planner: about two seconds.
const NODES: u64 = 2_000_000;
const MEMORY: usize = 256 << 20;
/// The most cells of a level in the browser. The command line takes larger ones.
const MAX_CELLS: usize = 40_000;
/// The longest run to film: ten minutes.
const MAX_FILM: usize = 20_000;
/// The most moves of a search that are sent to be drawn.
const MAX_DRAWN_MOVES: usize = 8_000;

#[derive(Default)]
pub struct PlatformerScreen {
    open: Option<Open>,
}

struct Open {
    level: Level,
    question: Question,
    game: Recorder,
    /// Held so that opening another level cancels them.
    _analysis: Job,
    front: Option<Job>,
    repair: Option<Job>,
    film: Option<Job>,
    performance: Option<Job>,
}

fn budget(job: &JobContext<Reply>) -> Budget {
    Budget::nodes(NODES).with_memory(MEMORY).with_stop(job.stop_flag().clone())
}

impl Screen for PlatformerScreen {
    const NAME: &'static str = "platformer";
    type Request = Request;
    type Reply = Reply;
    type Event = Reply;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        match request {
            Request::Gallery => out.reply(Reply::Gallery { levels: gallery::LEVELS.to_vec() }),
            Request::Open { text, grid, rules } => {
                let level = Level::read(&text, grid.then_some(Format::Grid))?;
                if level.width() * level.height() > MAX_CELLS {
                    return Err(format!("the browser opens levels of up to {MAX_CELLS} cells; `ludens platformer check` takes larger ones").into());
                }
                out.reply(Reply::Level(scene::layout(&level)));
                let (copy, question) = (level.clone(), Question::from(rules));
                let _analysis = out.spawn(move |job| analyse(&copy, &question, job));
                let game = Recorder::new(&level, question.mode);
                self.open = Some(Open {
                    level,
                    question,
                    game,
                    _analysis,
                    front: None,
                    repair: None,
                    film: None,
                    performance: None,
                });
            }
            Request::Restart => {
                let open = self.open()?;
                open.game = Recorder::new(&open.level, open.question.mode);
                out.reply(Reply::Frame { frame: open.game.frame(), restarted: true });
            }
            Request::Step { buttons } => {
                let open = self.open()?;
                let barred = if open.question.no_running { Buttons::SPEED } else { Buttons::NONE };
                out.reply(Reply::Frame {
                    frame: open.game.step(buttons.without(barred)),
                    restarted: false,
                });
            }
            Request::Film { actions } => {
                if actions.len() > MAX_FILM {
                    return Err(format!("a replay may have up to {MAX_FILM} actions").into());
                }
                let open = self.open()?;
                let (level, form) = (open.level.clone(), open.question.mode);
                open.film =
                    Some(out.spawn(move |_| Reply::Film { frames: film(&level, form, &actions) }));
            }
            Request::Perform { agent } => {
                let open = self.open()?;
                let (level, form) = (open.level.clone(), open.question.mode);
                open.performance = Some(out.spawn(move |_| perform(&level, form, agent)));
            }
            Request::Front => {
                let open = self.open()?;
                let (level, question) = (open.level.clone(), open.question);
                open.front = Some(out.spawn(move |job| {
                    let front = game::front(&level, &question, &budget(job), 0).front;
                    Reply::Front { points: front.into_iter().map(Into::into).collect() }
                }));
            }
            Request::Repair => {
                let open = self.open()?;
                let (level, question) = (open.level.clone(), open.question);
                open.repair = Some(out.spawn(move |job| {
                    let found = game::repair(&level, &question, &budget(job));
                    let cells =
                        found.iter().flat_map(|found| &found.edits).map(|edit| edit.cell).collect();
                    Reply::Repaired { text: found.map(|found| found.level.to_text()), cells }
                }));
            }
        }
        Ok(())
    }

    fn event(&mut self, reply: Reply, out: &mut Effects<Self>) {
        out.reply(reply);
    }
}

impl PlatformerScreen {
    fn open(&mut self) -> Result<&mut Open, Refusal> {
        self.open.as_mut().ok_or_else(|| "no level is open".into())
    }
}

fn film(level: &Level, form: Form, actions: &[Buttons]) -> Vec<Frame> {
    let mut recorder = Recorder::new(level, form);
    let mut frames = vec![recorder.frame()];
    frames.extend(actions.iter().map(|&buttons| recorder.step(buttons)));
    frames
}

fn perform(level: &Level, form: Form, agent: Agent) -> Reply {
    let controller = match agent {
        Agent::Learned => Controller::learned(),
        Agent::Baseline => Controller::RunAndJump,
    };
    let mut world = World::new(level, form, 0);
    let mut actions = controller.play(&mut world);
    actions.truncate(MAX_FILM);
    Reply::Performance {
        agent,
        frames: film(level, form, &actions),
        actions,
        completion: world.completion(),
    }
}

/// The verdict, then the reachable area, then the route.
fn analyse(level: &Level, question: &Question, job: &JobContext<Reply>) -> Reply {
    let budget = budget(job);
    job.progress(Reply::Verdict(judge(level, question, &budget)));
    if let Some(reach) = game::reach(level, question, &budget) {
        let cell = |cell| if reach.contains(cell) { '1' } else { '0' };
        let row = |row| (0..level.width() as i32).map(|column| cell([column, row])).collect();
        job.progress(Reply::Reach { rows: (0..level.height() as i32).map(row).collect() });
    }
    // Like the verdict's run, the route that is drawn beside it doesn't go out of its way for coins.
    let mut costs = RouteCosts::default();
    costs.coin = 0;
    Reply::Route { cells: game::route_cells(level, &costs, &budget).unwrap_or_default() }
}

fn judge(level: &Level, question: &Question, budget: &Budget) -> Judgement {
    let (mut search, mut seen, mut stride) = (Vec::new(), 0u64, 1);
    let check = game::check_observed(level, question, budget, |step| {
        seen += 1;
        if seen.is_multiple_of(stride) {
            search.push(
                [step.from[0], step.from[1], step.to[0], step.to[1]].map(|at| at.round() as i32),
            );
        }
        if search.len() == MAX_DRAWN_MOVES {
            search = search.iter().copied().step_by(2).collect();
            stride *= 2;
        }
    });
    let blame = check.obstacle.and_then(|obstacle| obstacle.cell()).unwrap_or(check.furthest);
    Judgement {
        verdict: check.verdict,
        glitch: check.glitch,
        actions: check.run().to_vec(),
        completion: check.completion,
        seconds: check.seconds,
        jumps: check.score.jumps,
        nodes: check.nodes,
        blame: (check.verdict != Verdict::Winnable).then_some(blame),
        reason: check.reason,
        search,
    }
}
