//! What happens when bodies touch.

use super::physics::{BOUNCE_BOOST, LIFT, SHELL_POP};
use super::tick::Tick;
use super::{Body, Form, Outcome};
use crate::level::Kind;

/// The steps for which a change of form stops the world.
const FREEZE: u8 = 9;
/// The ticks for which a harmed player is safe.
const IMMUNITY: u8 = 32;
/// How near a shell or fireball must be, sideways, to hit.
const ATTACK_REACH: f32 = 16.0;

impl Tick<'_> {
    pub fn touch_player(&mut self) {
        for index in 0..self.roster {
            let (body, player) = (&self.state.bodies[index], &self.state.player);
            let (dx, dy) = (player.x - body.x, player.y - body.y);
            let near = dx.abs() < body.kind.reach();
            if near && -body.kind.height() < dy && dy < player.height && !body.removed {
                let standing = player.grounded && player.was_grounded;
                self.touch(index, player.vy > 0.0 && dy <= 0.0 && !standing);
            }
        }
    }

    #[cold]
    fn touch(&mut self, index: usize, from_above: bool) {
        let body = self.state.bodies[index];
        match body.kind {
            Kind::Berry | Kind::Heart | Kind::Ember => {
                self.remove(index);
                self.collect(body.kind);
            }
            Kind::Shell if body.heading == 0 => {
                if from_above {
                    self.bounce(&body);
                }
                self.state.player.immunity = 1;
                self.state.bodies[index].heading = self.state.player.heading;
            }
            Kind::Urchin | Kind::Plant => self.harm(),
            _ if from_above => {
                self.bounce(&body);
                self.stomp(index);
            }
            _ => self.harm(),
        }
    }

    fn stomp(&mut self, index: usize) {
        let body = &mut self.state.bodies[index];
        if body.winged {
            (body.winged, body.vy) = (false, 0.0);
            return;
        }
        if body.kind == Kind::Shell {
            (body.heading, body.momentum) = (0, 0);
            return;
        }
        let Body { kind, x, y, marker, .. } = *body;
        self.remove(index);
        self.state.score.kills += u32::from(kind != Kind::Bullet);
        if kind == Kind::Sentry {
            self.state.changes.set(self.map, self.map.markers[marker as usize].cell);
        } else if matches!(kind, Kind::Snail | Kind::WarySnail) {
            let mut shell = Body::new(Kind::Shell, [x, y], 0);
            (shell.vy, shell.marker) = (SHELL_POP, marker);
            self.create(shell);
        }
    }

    fn bounce(&mut self, body: &Body) {
        if self.is_alive() {
            self.sweep_player_vertically((body.y - body.kind.height() / 2.0) - self.state.player.y);
            let player = &mut self.state.player;
            (player.boost, player.vy) = (BOUNCE_BOOST, f32::from(BOUNCE_BOOST) * LIFT);
            (player.grounded, player.immunity) = (false, 1);
        }
    }

    fn harm(&mut self) {
        if self.state.player.immunity > 0 || !self.is_alive() {
            return;
        }
        self.state.score.hits += 1;
        match self.state.player.form {
            Form::Small => return self.state.outcome = Outcome::Lose,
            Form::Large => self.become_form(Form::Small),
            Form::Fire => self.become_form(Form::Large),
        }
        self.state.player.immunity = IMMUNITY;
    }

    fn become_form(&mut self, form: Form) {
        (self.state.player.form, self.state.freeze) = (form, FREEZE);
    }

    fn collect(&mut self, item: Kind) {
        match (item, self.state.player.form) {
            _ if !self.is_alive() => {}
            (Kind::Heart, _) => self.state.score.lives += 1,
            (Kind::Berry, Form::Small) => self.become_form(Form::Large),
            (Kind::Ember, Form::Small | Form::Large) => self.become_form(Form::Fire),
            _ => self.credit_coin(),
        }
    }

    /// Lets the sliding shells, and then the fireballs, hit the roster.
    pub fn attack(&mut self) {
        for kind in [Kind::Shell, Kind::Fireball] {
            for attacker in 0..self.state.bodies.len() {
                let body = &self.state.bodies[attacker];
                if body.kind == kind && (body.armed || kind == Kind::Fireball) {
                    let targets = (0..self.roster).filter(|&target| target != attacker);
                    targets.for_each(|target| self.hit(attacker, target));
                }
            }
        }
    }

    fn hit(&mut self, attacker: usize, target: usize) {
        let (by, body) = (&self.state.bodies[attacker], &self.state.bodies[target]);
        let (dx, dy) = (by.x - body.x, by.y - body.y);
        let near = dx.abs() < ATTACK_REACH && -body.kind.height() < dy && dy < by.kind.height();
        if !near || by.removed || body.removed {
            return;
        }
        let (spent, destroyed, kill) = match (by.kind, body.kind) {
            (_, Kind::Berry | Kind::Heart | Kind::Ember | Kind::Fireball) => return,
            (Kind::Shell, kind) => (kind == Kind::Shell, true, true),
            (_, Kind::Shell) => (true, body.heading == 0, false),
            (_, Kind::Urchin | Kind::Bullet) => (true, false, false),
            _ => (true, true, true),
        };
        if body.kind == Kind::Sentry {
            self.state.changes.set(self.map, self.map.markers[body.marker as usize].cell);
        }
        if spent {
            self.remove(attacker);
        }
        if destroyed {
            self.remove(target);
        }
        self.state.score.kills += u32::from(kill);
    }
}
