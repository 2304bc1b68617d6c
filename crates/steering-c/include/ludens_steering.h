// Steering behaviours, collision avoidance and navigation: the C interface of Ludens.
// Generated from the Rust source; don't edit it.
//
// A call returns LUDENS_OK or an error code, and then ludens_last_error() gives the cause.
// Worlds, agents and obstacles are handles: a wrong or stale one is an error, and zero is never one.
// A pointer must be valid for the count that goes with it, and may be null if that is zero.
// Any thread may make any call; calls on one world take turns.
// Vectors have three numbers, and z is zero in 2D. No struct ever changes its layout.

#ifndef LUDENS_STEERING_H
#define LUDENS_STEERING_H

#include <stddef.h>
#include <stdint.h>

// A force that the game works out, and sends by `LUDENS_COMMAND_FORCE`. Zero is no force.
#define LUDENS_BEHAVIOUR_EXTERNAL 0

// Heads for `target`, and through it.
#define LUDENS_BEHAVIOUR_SEEK 1

// Runs from `target` while it is within `distance`, or with 0 always.
#define LUDENS_BEHAVIOUR_FLEE 2

// Stops at `target`.
#define LUDENS_BEHAVIOUR_ARRIVE 3

// Heads off a moving `target`.
#define LUDENS_BEHAVIOUR_PURSUE 4

// Dodges a moving `target` while it is within `distance`, or with 0 always.
#define LUDENS_BEHAVIOUR_EVADE 5

// Roams.
#define LUDENS_BEHAVIOUR_WANDER 6

// Follows `points`, in a loop if `closed`.
#define LUDENS_BEHAVIOUR_FOLLOW_PATH 7

// Follows the map's flow field to the point `target`.
#define LUDENS_BEHAVIOUR_FOLLOW_FLOW 8

// Steers round obstacles, as spheres.
#define LUDENS_BEHAVIOUR_AVOID_OBSTACLES 9

// Keeps off the edges of obstacles.
#define LUDENS_BEHAVIOUR_AVOID_WALLS 10

// Keeps in the box whose least and greatest corners are `points`.
#define LUDENS_BEHAVIOUR_CONTAIN 11

// Keeps midway between `target` and `other`.
#define LUDENS_BEHAVIOUR_INTERPOSE 12

// Keeps an obstacle between itself and `target`.
#define LUDENS_BEHAVIOUR_HIDE 13

// Keeps apart from neighbours within `distance` and `view_angle`.
#define LUDENS_BEHAVIOUR_SEPARATION 14

// Goes the way that such neighbours face.
#define LUDENS_BEHAVIOUR_ALIGNMENT 15

// Keeps with such neighbours.
#define LUDENS_BEHAVIOUR_COHESION 16

// Keeps `distance` behind `target`.
#define LUDENS_BEHAVIOUR_FOLLOW_LEADER 17

// Keeps the place that one of `points` gives: ahead of `target`, to its left and above it.
#define LUDENS_BEHAVIOUR_FORMATION 18

// Waits `distance` behind whoever is ahead.
#define LUDENS_BEHAVIOUR_QUEUE 19

// The weighted forces are added.
#define LUDENS_BLEND_SUM 0

// The first behaviour that has a force decides alone.
#define LUDENS_BLEND_PRIORITY 1

// Go to `point`, round obstacles, at the speed `amount`, or with 0 at the maximum.
#define LUDENS_COMMAND_GOAL 0

// Keep as near to the velocity `vector` as possible.
#define LUDENS_COMMAND_PREFERRED_VELOCITY 1

// Forget either of those, which override behaviours.
#define LUDENS_COMMAND_CANCEL 2

// The game has moved the agent to `point`.
#define LUDENS_COMMAND_POSITION 3

// Jump to `point`, and stand at rest.
#define LUDENS_COMMAND_TELEPORT 4

// The target of the behaviour in `slot` is at `point`, with the velocity `vector`.
#define LUDENS_COMMAND_TARGET 5

// The weight of the behaviour in `slot` is `amount`. Zero switches it off.
#define LUDENS_COMMAND_WEIGHT 6

// The `LUDENS_BEHAVIOUR_EXTERNAL` in `slot` pushes with the force `vector`, until the next such.
#define LUDENS_COMMAND_FORCE 7

// A 2D world in x and y.
#define LUDENS_UP_NONE 0

#define LUDENS_UP_X 1

#define LUDENS_UP_Y 2

#define LUDENS_UP_Z 3

// ORCA with all that keeps a crowd moving.
#define LUDENS_AVOIDANCE_CROWD 0

// ORCA as published.
#define LUDENS_AVOIDANCE_ORCA 1

// Only behaviours keep agents apart.
#define LUDENS_AVOIDANCE_OFF 2

// It keeps its velocity when no behaviour has a force. Otherwise it brakes.
#define LUDENS_BODY_COASTS 1

// It is held to the ground plane of a 3D world. Only such agents avoid collisions there.
#define LUDENS_BODY_GROUNDED 2

// The game sets its position, and a step only works out its velocity.
#define LUDENS_BODY_MOVED_BY_GAME 4

// It gives way to nobody, as a player's body doesn't.
#define LUDENS_BODY_UNYIELDING 8

#define LUDENS_STATUS_IDLE 0

#define LUDENS_STATUS_MOVING 1

#define LUDENS_STATUS_ARRIVED 2

// It has got nowhere for three seconds, and keeps trying.
#define LUDENS_STATUS_STUCK 3

// Walls cut it off from its goal.
#define LUDENS_STATUS_NO_PATH 4

#define LUDENS_GAIT_IDLE 0

#define LUDENS_GAIT_WALK 1

#define LUDENS_GAIT_RUN 2

// `LUDENS_OK`, or one of the `LUDENS_ERROR_` codes.
typedef int32_t LudensResult;

// The handle of a world.
typedef uint64_t LudensWorld;

// A point or a vector.
typedef struct LudensVec3 {
  float x;
  float y;
  float z;
} LudensVec3;

// An agent's size, strength and manners.
typedef struct LudensBody {
  float radius;
  float mass;
  // In units per second.
  float max_speed;
  // Infinity lets the velocity change at once.
  float max_force;
  // In radians per second.
  float turn_rate;
  // Two agents give way in inverse proportion to it.
  float priority;
  // How far off it heeds others. With 0, this and the next three follow from radius and speed.
  float neighbor_dist;
  // How many seconds ahead it avoids agents.
  float time_horizon;
  // How many seconds ahead it avoids obstacles.
  float time_horizon_obstacles;
  // How near its goal counts as arrived.
  float goal_tolerance;
  // A bit for each layer that it is on.
  uint32_t layers;
  // The layers whose agents it avoids and flocks with.
  uint32_t mask;
  // Some of `LUDENS_BODY_`.
  uint32_t flags;
} LudensBody;

// An agent as it starts.
typedef struct LudensVehicle {
  struct LudensVec3 position;
  struct LudensVec3 velocity;
  // Of any length. Zero faces along the velocity.
  struct LudensVec3 heading;
  struct LudensBody body;
} LudensVehicle;

// The handle of an agent in its world. Its low 32 bits are the agent's index: a small number that
// no other live agent has, by which lists of all agents are ordered.
typedef uint64_t LudensAgent;

// An agent, or if that is zero a point.
typedef struct LudensTarget {
  LudensAgent agent;
  struct LudensVec3 point;
} LudensTarget;

// A behaviour. Each kind says which fields it reads beyond `weight` and `speed`.
typedef struct LudensBehaviour {
  // One of `LUDENS_BEHAVIOUR_`.
  uint32_t kind;
  // Zero switches it off.
  float weight;
  // The speed that it aims for, or 0 for the agent's maximum.
  float speed;
  float distance;
  // The whole width of the view in radians, or 0 for all round.
  float view_angle;
  // Zero or not.
  uint32_t closed;
  struct LudensTarget target;
  struct LudensTarget other;
  const struct LudensVec3 *points;
  size_t point_count;
} LudensBehaviour;

// An order to one agent. Each kind says which other fields it reads.
typedef struct LudensCommand {
  LudensAgent agent;
  // One of `LUDENS_COMMAND_`.
  uint32_t kind;
  // A place in the agent's list of behaviours.
  uint32_t slot;
  struct LudensVec3 point;
  struct LudensVec3 vector;
  float amount;
} LudensCommand;

// The handle of an obstacle in its world.
typedef uint64_t LudensObstacle;

// What holds for a whole world.
typedef struct LudensSettings {
  // One of `LUDENS_UP_`.
  uint32_t up;
  // One of `LUDENS_AVOIDANCE_`.
  uint32_t avoidance;
  // Seconds per step.
  float dt;
  // Seconds between an agent's updates of its behaviours; 0 is every step.
  float force_interval;
  // How many neighbours an agent avoids.
  uint32_t max_neighbors;
  // Results don't depend on it.
  uint32_t threads;
  // Of wandering.
  uint64_t seed;
} LudensSettings;

// Where to draw an agent, and how to animate it.
typedef struct LudensPose {
  // Blended between the last two steps, like `heading`.
  struct LudensVec3 position;
  // A unit vector.
  struct LudensVec3 heading;
  struct LudensVec3 velocity;
  // In radians per second about the up axis: from x toward y, y toward z, or z toward x.
  float turn_speed;
  // One of `LUDENS_GAIT_`.
  uint32_t gait;
  // One of `LUDENS_STATUS_`.
  uint32_t status;
} LudensPose;

// An agent's change to arrived, stuck or no path.
typedef struct LudensEvent {
  LudensAgent agent;
  // One of `LUDENS_STATUS_`.
  uint32_t status;
} LudensEvent;

// Figures of a whole world.
typedef struct LudensSummary {
  uint64_t steps;
  // A hash of every position and velocity, to check that two runs are in step.
  uint64_t signature;
  uint32_t agents;
  // The length of a list by index: one more than the greatest.
  uint32_t index_bound;
  // How many agents are at their goals.
  uint32_t arrived;
  // 1 if all agents have goals and are there, and otherwise 0.
  uint32_t finished;
} LudensSummary;

// The call succeeded.
#define LUDENS_OK 0

// A number or a choice is out of its range, or a list is too short.
#define LUDENS_ERROR_ARGUMENT 1

// A handle names nothing, or what it named is gone.
#define LUDENS_ERROR_HANDLE 2

// A pointer is null or misaligned.
#define LUDENS_ERROR_POINTER 3

// A bug in Ludens. The world can only be destroyed.
#define LUDENS_ERROR_INTERNAL 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds agents and writes their handles. If one is refused, none is added.
LudensResult ludens_agents_add(LudensWorld world,
                               const struct LudensVehicle *vehicles,
                               size_t count,
                               LudensAgent *agents);

// Removes agents. If one of the handles is stale, none is removed.
LudensResult ludens_agents_remove(LudensWorld world, const LudensAgent *agents, size_t count);

// Gives agents one new body.
LudensResult ludens_agents_set_body(LudensWorld world,
                                    const LudensAgent *agents,
                                    size_t count,
                                    const struct LudensBody *body);

// Gives agents one list of behaviours in place of those they had. `blend` is a `LUDENS_BLEND_`.
LudensResult ludens_agents_steer(LudensWorld world,
                                 const LudensAgent *agents,
                                 size_t count,
                                 const struct LudensBehaviour *behaviours,
                                 size_t behaviour_count,
                                 uint32_t blend);

// The cause of this thread's last error, in UTF-8. It lasts until the thread's next error.
const char *ludens_last_error(void);

// Obeys commands in order. A bad one is skipped and its error returned; the others still count.
LudensResult ludens_agents_command(LudensWorld world,
                                   const struct LudensCommand *commands,
                                   size_t count);

// Adds a solid polygon, wound either way, or with two points a thin wall. Heights are ignored.
LudensResult ludens_obstacle_add_polygon(LudensWorld world,
                                         const struct LudensVec3 *points,
                                         size_t count,
                                         LudensObstacle *obstacle);

// Adds a sphere, or in 2D a disc. To agents on the ground it is a pillar.
LudensResult ludens_obstacle_add_sphere(LudensWorld world,
                                        const struct LudensVec3 *centre,
                                        float radius,
                                        LudensObstacle *obstacle);

// Removes an obstacle.
LudensResult ludens_obstacle_remove(LudensWorld world, LudensObstacle obstacle);

// Lays a grid on the ground, whose blocked cells and border are walls. No cells take it away.
//
// `blocked` has a byte for each cell, row by row, and `origin` is the least corner of the first.
// Columns run along x and rows along y; with y up they run along x and z, and with x up y and z.
LudensResult ludens_world_set_map(LudensWorld world,
                                  const uint8_t *blocked,
                                  size_t columns,
                                  size_t rows,
                                  const struct LudensVec3 *origin,
                                  float cell_size);

// A 2D crowd at 60 steps a second, on one thread.
struct LudensSettings ludens_default_settings(void);

// Radius 0.5, mass 1, speed 10 and force 100.
struct LudensBody ludens_default_body(void);

// Makes an empty world.
LudensResult ludens_world_create(const struct LudensSettings *settings, LudensWorld *world);

// Makes a snapshot, which goes on exactly as the world does and shares its agents' handles.
LudensResult ludens_world_clone(LudensWorld world, LudensWorld *copy);

// Frees a world.
LudensResult ludens_world_destroy(LudensWorld world);

// Changes any setting but `up`.
LudensResult ludens_world_set_settings(LudensWorld world, const struct LudensSettings *settings);

// Takes one step of `dt` seconds.
LudensResult ludens_world_step(LudensWorld world);

// A whole frame in one call. It obeys the commands, lets `seconds` pass in as many whole steps as
// are due, and writes each agent's pose at its index, unless `poses` is null.
//
// A bad command is skipped and its error returned, but the rest of the frame still happens.
LudensResult ludens_world_update(LudensWorld world,
                                 const struct LudensCommand *commands,
                                 size_t command_count,
                                 float seconds,
                                 struct LudensPose *poses,
                                 size_t pose_count);

// Writes each agent's position and velocity after the last step at its index. Either list may be
// null. It is quicker than poses.
LudensResult ludens_world_read(LudensWorld world,
                               struct LudensVec3 *positions,
                               struct LudensVec3 *velocities,
                               size_t count);

// Writes the events of the last step or update, as many as fit, and how many there are in all.
LudensResult ludens_world_events(LudensWorld world,
                                 struct LudensEvent *events,
                                 size_t capacity,
                                 size_t *count);

// Sums a world up, in time proportional to its agents.
LudensResult ludens_world_summary(LudensWorld world, struct LudensSummary *summary);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LUDENS_STEERING_H */
