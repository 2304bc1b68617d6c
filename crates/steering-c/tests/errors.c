// Bad input from C gets a code and a message, and leaves the world usable.

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "ludens_steering.h"

static int failures;

static void expect(int line, LudensResult found, LudensResult code, const char *words) {
  if (found != code || (code != LUDENS_OK && !strstr(ludens_last_error(), words))) {
    fprintf(stderr, "line %d: code %d, \"%s\"\n", line, found, ludens_last_error());
    failures++;
  }
}

#define FAILS(call, code, words) expect(__LINE__, call, LUDENS_ERROR_##code, words)
#define WORKS(call) expect(__LINE__, call, LUDENS_OK, "")
#define HOLDS(claim) WORKS(!(claim))

int main(void) {
  LudensSettings settings = ludens_default_settings();
  LudensWorld world, copy;
  FAILS(ludens_world_create(NULL, &world), POINTER, "settings");
  FAILS(ludens_world_create(&settings, NULL), POINTER, "world");
  settings.up = 9;
  FAILS(ludens_world_create(&settings, &world), ARGUMENT, "up must be from 0 to 3");
  settings = ludens_default_settings();
  WORKS(ludens_world_create(&settings, &world));
  FAILS(ludens_world_step(0), HANDLE, "world");
  settings.dt = -1;
  FAILS(ludens_world_set_settings(world, &settings), ARGUMENT, "dt");

  LudensVehicle vehicles[2] = {{.body = ludens_default_body()}, {.body = ludens_default_body()}};
  LudensAgent agents[2];
  LudensSummary summary, twin;
  vehicles[1].position.x = NAN;
  FAILS(ludens_agents_add(world, vehicles, 2, agents), ARGUMENT, "vehicles[1]: position");
  FAILS(ludens_agents_add(world, vehicles, -1, agents), ARGUMENT, "can't have");
  vehicles[1].position.x = 5;
  WORKS(ludens_agents_add(world, vehicles, 2, agents));
  HOLDS((uint32_t)agents[0] == 0 && (uint32_t)agents[1] == 1);
  FAILS(ludens_world_step(agents[0]), HANDLE, "world");
  FAILS(ludens_agents_remove(world, (LudensAgent[]){agents[0], 77}, 2), HANDLE, "agents[1]");
  vehicles[0].body.flags = 64;
  FAILS(ludens_agents_set_body(world, agents, 2, &vehicles[0].body), ARGUMENT, "flags");

  LudensBehaviour behaviour = {.kind = 99, .weight = 1};
  FAILS(ludens_agents_steer(world, agents, 2, &behaviour, 1, 0), ARGUMENT, "behaviours[0]: kind");
  behaviour = (LudensBehaviour){.kind = LUDENS_BEHAVIOUR_SEEK, .weight = 1, .target.agent = 77};
  FAILS(ludens_agents_steer(world, agents, 2, &behaviour, 1, 0), HANDLE, "target");
  behaviour = (LudensBehaviour){.kind = LUDENS_BEHAVIOUR_FOLLOW_PATH, .point_count = 2};
  FAILS(ludens_agents_steer(world, agents, 2, &behaviour, 1, 0), POINTER, "points");

  LudensObstacle obstacle;
  LudensVec3 bow[] = {{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}};
  FAILS(ludens_obstacle_add_polygon(world, bow, 4, &obstacle), ARGUMENT, "crosses itself");
  FAILS(ludens_obstacle_remove(world, 5), HANDLE, "obstacle");
  FAILS(ludens_world_set_map(world, NULL, -1, -1, bow, 1), ARGUMENT, "too large");

  LudensPose poses[2];
  LudensCommand commands[] = {
      {.agent = agents[0], .kind = 99},
      {.agent = agents[1], .kind = LUDENS_COMMAND_PREFERRED_VELOCITY, .vector = {1, 0, 0}},
  };
  FAILS(ludens_world_update(world, NULL, 0, 1, poses, 1), ARGUMENT, "poses needs 2");
  FAILS(ludens_world_update(world, NULL, 0, NAN, poses, 2), ARGUMENT, "seconds");
  FAILS(ludens_world_update(world, commands, 2, 1, poses, 2), ARGUMENT, "commands[0]");
  HOLDS(fabsf(poses[1].position.x - 6) < 0.1f);

  WORKS(ludens_world_clone(world, &copy));
  WORKS(ludens_world_summary(world, &summary));
  WORKS(ludens_world_destroy(world));
  FAILS(ludens_world_destroy(world), HANDLE, "world");
  WORKS(ludens_world_summary(copy, &twin));
  HOLDS(twin.agents == 2 && twin.steps == 60 && twin.signature == summary.signature);
  return failures;
}
