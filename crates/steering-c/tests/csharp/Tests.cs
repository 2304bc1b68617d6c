// Runs the C# core and the components against the real library. Each public method is a test.

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Ludens;
using Ludens.Core;
using UnityEngine;

static class Tests
{
    static int Main()
    {
        int failures = 0;
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
                Scene.Unload();
                if (Debug.Logged.Count > 0) throw Debug.Logged[0];
            }
            catch (Exception exception)
            {
                Console.Error.WriteLine($"{test.Name}: {exception.GetBaseException()}");
                failures++;
                Scene.Unload();
                Debug.Logged.Clear();
            }
        }
        Console.WriteLine($"C#: {tests.Length - failures} passed, {failures} failed");
        return failures;
    }

    static void Holds(bool claim, object otherwise)
    {
        if (!claim) throw new Exception($"{otherwise}");
    }

    static void Near(Component thing, float x, float y, float z, float within = 0.6f) =>
        Holds((thing.transform.position - new Vector3(x, y, z)).magnitude < within, thing.transform.position);

    static void Refuses(ErrorCode code, string words, Action call)
    {
        try { call(); }
        catch (SteeringException error)
        {
            Holds(error.Code == code && error.Message.Contains(words), error);
            return;
        }
        throw new Exception("nothing was thrown");
    }

    static Transform At(float x, float y, float z)
    {
        var thing = new GameObject("").transform;
        thing.position = new Vector3(x, y, z);
        return thing;
    }

    static Vehicle Walker(float x, float y, float z)
    {
        var vehicle = At(x, y, z).gameObject.AddComponent<Vehicle>();
        vehicle.gameObject.AddComponent<LocomotionController>();
        return vehicle;
    }

    public static void EnumsMatchTheHeader()
    {
        string header = File.ReadAllText("include/ludens_steering.h");
        var types = new[] { typeof(Up), typeof(Avoidance), typeof(Blend), typeof(Status), typeof(Gait), typeof(BodyFlags), typeof(CommandKind), typeof(BehaviourKind), typeof(ErrorCode) };
        foreach (Type type in types)
        {
            string prefix = Regex.Replace(type.Name, "Kind|Flags|Code", "").ToUpper();
            var constants = Regex.Matches(header, $@"#define LUDENS_{prefix}_(\w+) (\d+)");
            Holds(constants.Count > 1, prefix);
            foreach (Match constant in constants)
            {
                object value = Enum.Parse(type, constant.Groups[1].Value.Replace("_", ""), true);
                Holds(Convert.ToInt32(value) == int.Parse(constant.Groups[2].Value), constant);
            }
        }
    }

    public static void EveryAssetHasItsMetaFile()
    {
        var files = Directory.GetFileSystemEntries("unity", "*", SearchOption.AllDirectories);
        foreach (string file in files.Where(file => !file.EndsWith(".meta"))) Holds(files.Contains(file + ".meta"), file);
    }

    public static void TheCoreStepsACrowdAndItsSnapshotAlike()
    {
        using (var world = new World(Settings.Default))
        {
            var agents = world.Add(Enumerable.Range(0, 40).Select(i => new Spawn { Position = new Vec3(0, 2 * i), Body = Body.Default }).ToArray());
            foreach (Agent agent in agents) world.Queue(new Command { Agent = agent, Kind = CommandKind.Goal, Point = new Vec3(9, 2 * agent.Index) });
            World copy = world.Clone();
            int arrivals = 0;
            for (int frame = 0; frame < 3; frame++)
            {
                world.Update(1);
                copy.Update(1);
                arrivals += world.Events().Count(change => change.Status == Status.Arrived);
            }
            Holds(arrivals == 40 && world.Summarize().Finished == 1, arrivals);
            Holds(copy.Summarize().Signature == world.Summarize().Signature, "the snapshot strayed");
            var positions = new Vec3[40];
            world.ReadPositions(positions);
            Holds(Math.Abs(positions[7].X - 9) + Math.Abs(positions[7].Y - 14) < 0.6, positions[7]);
        }
    }

    public static void BadInputThrows()
    {
        var world = new World(Settings.Default);
        Refuses(ErrorCode.Argument, "mass", () => world.Add(new Spawn()));
        Agent agent = world.Add(new Spawn { Body = Body.Default })[0];
        Refuses(ErrorCode.Argument, "needs 1", () => world.ReadVelocities(new Vec3[0]));
        world.Remove(agent);
        Refuses(ErrorCode.Handle, "stale", () => world.Remove(agent));
        world.Dispose();
        Refuses(ErrorCode.Handle, "world", world.Step);
    }

    public static void AVehicleWalksRoundAnObstacleAndAnimates()
    {
        Transform wall = At(5, 0, 0);
        wall.lossyScale = new Vector3(1, 1, 8);
        wall.gameObject.AddComponent<SteeringObstacle>();
        var animator = At(0, 1, 0).gameObject.AddComponent<Animator>();
        animator.Values["Speed"] = animator.Values["Gait"] = 0;
        var vehicle = animator.gameObject.AddComponent<Vehicle>();
        vehicle.gameObject.AddComponent<LocomotionController>();
        int arrivals = 0;
        vehicle.onArrived.AddListener(() => arrivals++);
        vehicle.SetDestination(new Vector3(10, 0, 0));
        Scene.Run(1.3f);
        Holds(Math.Abs(vehicle.transform.position.z) > 3, vehicle.transform.position);
        Holds(animator.Values["Speed"] > 4 && animator.Values["Gait"] == 2, animator.Values["Speed"]);
        Holds(vehicle.transform.forward.x > 0.5, vehicle.transform.forward);
        Scene.Run(5);
        Near(vehicle, 10, 1, 0);
        Holds(arrivals == 1 && animator.Values["Gait"] == 0, arrivals);
        vehicle.Stop();
        vehicle.Warp(new Vector3(-9, 0, 3));
        Scene.Run(0.2f);
        Near(vehicle, -9, 0, 3, 0.01f);
    }

    class Drift : Steering
    {
        public Vector3 wish;
        protected override Vector3 CalculateForce() => (wish - Vehicle.Velocity) * 10;
    }

    public static void AUsersBehaviourSteersUntilDisabledOrDestroyed()
    {
        var drift = Walker(0, 0, 0).gameObject.Add<Drift>(it => it.wish = new Vector3(0, 0, -2));
        Scene.Run(2);
        Near(drift, 0, 0, -3.8f, 0.2f);
        drift.enabled = false;
        Scene.Run(1);
        Holds(drift.Vehicle.Speed == 0, drift.Vehicle.Speed);
        drift.enabled = true;
        drift.Vehicle.maxSpeed = 1;
        Scene.Run(1);
        Holds(Math.Abs(drift.Vehicle.Speed - 1) < 0.01, drift.Vehicle.Speed);
        Scene.Destroy(drift);
        Scene.Run(1);
        Holds(drift.Vehicle.Speed == 0, drift.Vehicle.Speed);
    }

    public static void OneVehiclesFaultIsLoggedAndTheRestGoOn()
    {
        Walker(9, 0, 9).gameObject.Add<Drift>(it => it.wish = new Vector3(float.NaN, 0, 0));
        var sound = Walker(0, 0, 0).gameObject.Add<Arrive>(it => it.target = At(0, 0, 3));
        Scene.Run(3);
        Near(sound, 0, 0, 3);
        Holds(Debug.Logged.Single().Message.Contains("NaN"), Debug.Logged[0]);
        Debug.Logged.Clear();
    }

    public static void AFaultyListenerOrSettingLosesNoArrival()
    {
        int arrivals = 0;
        foreach (float x in new[] { 0f, 50f })
        {
            var vehicle = Walker(x, 0, 0).GetComponent<Vehicle>();
            vehicle.onArrived.AddListener(() => { throw new Exception($"arrival {++arrivals}"); });
            vehicle.SetDestination(new Vector3(x, 0, 3));
        }
        SteeringWorld.Current.stepsPerSecond = 0;
        Scene.Run(3);
        Holds(arrivals == 2, arrivals);
        Holds(Debug.Logged.Count(it => it.Message.StartsWith("arrival")) == 2, Debug.Logged.Count);
        Debug.Logged.Clear();
    }

    public static void TargetsMayMoveAndVanish()
    {
        var arrive = Walker(0, 0, 0).gameObject.Add<Arrive>(it => it.target = At(4, 0, 0));
        Scene.Run(3);
        arrive.target.position = new Vector3(4, 0, 6);
        Scene.Run(3);
        Near(arrive, 4, 0, 6);
        Scene.Destroy(arrive.target);
        Scene.Run(1);
        Near(arrive, 4, 0, 6);
    }

    public static void RightIsUnitysRightIn3D()
    {
        var wing = Walker(0, 0, -6).gameObject.Add<Formation>(it => it.target = Walker(0, 0, 0).transform);
        Scene.Run(4);
        Near(wing, 2, 0, -2);
        Vehicle turner = Walker(50, 0, 0);
        turner.SetDesiredVelocity(new Vector3(3, 0, 0));
        Scene.Run(0.1f);
        Holds(turner.TurnSpeed > 300, turner.TurnSpeed);
    }

    public static void A2DWorldKeepsSpritesAtTheirDepth()
    {
        new GameObject("").Add<SteeringWorld>(it => it.is2D = true);
        var wing = Walker(0, -6, 7).gameObject.Add<Formation>(it => it.target = Walker(0, 0, 3).transform);
        Scene.Run(4);
        Near(wing, 2, -2, 7);
    }

    public static void PhysicsMovesWhatHasIt()
    {
        var character = At(0, 2, 0).gameObject.AddComponent<CharacterController>().gameObject;
        var body = At(0, 0, 20).gameObject.Add<Rigidbody>(it => it.velocity.y = -1);
        foreach (GameObject thing in new[] { character, body.gameObject })
        {
            thing.AddComponent<Vehicle>().SetDestination(thing.transform.position + new Vector3(6, 0, 0));
            thing.AddComponent<LocomotionController>();
        }
        Scene.Run(2.5f);
        Near(character.transform, 6, 0, 0);
        Holds(body.velocity.x > 4 && body.velocity.y == -1, body.velocity);
    }

    public static void FlowFieldsAndPathsLeadToTheirEnds()
    {
        At(0, 0, 0).gameObject.Add<SteeringGrid>(it => { it.rows = "...\r\n##.\r\n...\r\n..#\r\n"; it.cellSize = 4; });
        var flow = Walker(2, 0, 2).gameObject.Add<FollowFlow>(it => it.target = At(2, 0, 14));
        var path = Walker(6, 0, 2).gameObject.Add<FollowPath>(it => it.waypoints = new[] { At(6, 0, 2), At(2, 0, 6) });
        Scene.Run(12);
        Near(flow, 2, 0, 14);
        Near(path, 2, 0, 6);
    }

    public static void EveryBehaviourHasAComponentThatTheLibraryTakes()
    {
        At(-50, 0, -50).gameObject.Add<SteeringGrid>(it => it.cellSize = 30);
        var types = typeof(Steering).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Steering)) && type.IsSealed).ToList();
        Holds(types.Count == Enum.GetValues(typeof(BehaviourKind)).Length - 1, types.Count);
        foreach (Type type in types)
        {
            object part = typeof(GameObject).GetMethod("AddComponent").MakeGenericMethod(type).Invoke(Walker(2 * types.IndexOf(type) - 40, 0, -30).gameObject, null);
            foreach (FieldInfo field in type.GetFields().Where(field => field.FieldType == typeof(Transform))) field.SetValue(part, At(-35, 0, -35));
        }
        Scene.Run(1);
        Holds(SteeringWorld.Current.Core.Summarize().Agents == types.Count, "some vehicle is missing");
    }
}
