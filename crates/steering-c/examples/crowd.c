// Ten agents cross a square, round a pillar and each other.

#include <stdio.h>
#include <stdlib.h>

#include "ludens_steering.h"

enum { COUNT = 10 };

static void check(LudensResult result) {
  if (result != LUDENS_OK) {
    fprintf(stderr, "%s\n", ludens_last_error());
    exit(1);
  }
}

int main(void) {
  LudensSettings settings = ludens_default_settings();
  LudensWorld world;
  check(ludens_world_create(&settings, &world));
  LudensObstacle pillar;
  check(ludens_obstacle_add_sphere(world, &(LudensVec3){10, 9, 0}, 2, &pillar));

  LudensVehicle vehicles[COUNT];
  for (int i = 0; i < COUNT; i++) {
    vehicles[i] = (LudensVehicle){.position = {0, 2.0f * i, 0}, .body = ludens_default_body()};
  }
  LudensAgent agents[COUNT];
  check(ludens_agents_add(world, vehicles, COUNT, agents));

  LudensCommand orders[COUNT];
  for (int i = 0; i < COUNT; i++) {
    LudensVec3 goal = {20, 18 - 2.0f * i, 0};
    orders[i] = (LudensCommand){.agent = agents[i], .kind = LUDENS_COMMAND_GOAL, .point = goal};
  }
  check(ludens_agents_command(world, orders, COUNT));

  LudensPose poses[COUNT];
  for (int frame = 0; frame < 600; frame++) {
    check(ludens_world_update(world, NULL, 0, 1.0f / 30, poses, COUNT));
  }
  int arrived = 0;
  for (int i = 0; i < COUNT; i++) {
    arrived += poses[i].status == LUDENS_STATUS_ARRIVED;
  }
  printf("%d of %d arrived\n", arrived, COUNT);
  check(ludens_world_destroy(world));
  return arrived != COUNT;
}
