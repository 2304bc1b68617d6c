using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Ludens.Core
{
    /// <summary>
    /// Agents and obstacles, stepped together. It needs no Unity. Bad input throws a
    /// <see cref="SteeringException"/>. Use a world from one thread at a time.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        ulong handle;
        Command[] queue = new Command[16];
        int queued;
        Pose[] poses = new Pose[16];
        StatusChange[] events = new StatusChange[16];

        public World(Settings settings)
        {
            Native.Check(Native.ludens_world_create(ref settings, out handle));
        }

        World(World original)
        {
            Native.Check(Native.ludens_world_clone(original.handle, out handle));
            poses = (Pose[])original.poses.Clone();
            queue = (Command[])original.queue.Clone();
            queued = original.queued;
        }

        ~World()
        {
            if (handle != 0) Native.ludens_world_destroy(handle);
        }

        public void Dispose()
        {
            Native.ludens_world_destroy(handle);
            handle = 0;
            GC.SuppressFinalize(this);
        }

        /// <summary>A snapshot, which goes on exactly as this world does.</summary>
        public World Clone() => new World(this);

        public void SetSettings(Settings settings) =>
            Native.Check(Native.ludens_world_set_settings(handle, ref settings));

        /// <summary>Adds all of the agents, or none.</summary>
        public Agent[] Add(params Spawn[] spawns)
        {
            var agents = new Agent[spawns.Length];
            Native.Check(Native.ludens_agents_add(handle, spawns, Count(spawns), agents));
            for (int i = 0; i < agents.Length; i++)
            {
                Fit(ref poses, agents[i].Index + 1);
                poses[agents[i].Index] = new Pose { Position = spawns[i].Position, Heading = spawns[i].Heading };
            }
            return agents;
        }

        public void Remove(params Agent[] agents) =>
            Native.Check(Native.ludens_agents_remove(handle, agents, Count(agents)));

        public void SetBody(Body body, params Agent[] agents) =>
            Native.Check(Native.ludens_agents_set_body(handle, agents, Count(agents), ref body));

        /// <summary>Gives agents one list of behaviours in place of those they had.</summary>
        public void Steer(IReadOnlyList<Rule> rules, Blend blend, params Agent[] agents)
        {
            var behaviours = new Native.Behaviour[rules.Count];
            var pins = new GCHandle[rules.Count];
            try
            {
                for (int i = 0; i < rules.Count; i++)
                {
                    Rule rule = rules[i];
                    Vec3[] points = rule.Points ?? Array.Empty<Vec3>();
                    pins[i] = GCHandle.Alloc(points, GCHandleType.Pinned);
                    behaviours[i] = new Native.Behaviour
                    {
                        Kind = rule.Kind,
                        Weight = rule.Weight,
                        Speed = rule.Speed,
                        Distance = rule.Distance,
                        ViewAngle = rule.ViewAngle,
                        Closed = rule.Closed ? 1u : 0u,
                        Target = rule.Target,
                        Other = rule.Other,
                        Points = pins[i].AddrOfPinnedObject(),
                        PointCount = Count(points),
                    };
                }
                Native.Check(Native.ludens_agents_steer(
                    handle, agents, Count(agents), behaviours, Count(behaviours), blend));
            }
            finally
            {
                foreach (GCHandle pin in pins)
                {
                    if (pin.IsAllocated) pin.Free();
                }
            }
        }

        /// <summary>Obeys commands now. A bad one throws, once the others have been obeyed.</summary>
        public void Obey(params Command[] commands) =>
            Native.Check(Native.ludens_agents_command(handle, commands, Count(commands)));

        /// <summary>Keeps a command for the next <see cref="Update"/>, with no native call.</summary>
        public void Queue(Command command)
        {
            Fit(ref queue, queued + 1);
            queue[queued++] = command;
        }

        /// <summary>
        /// A frame in one native call: the queued commands, the steps that are due, and every pose.
        /// A bad command throws, once the rest of the frame has happened.
        /// </summary>
        public void Update(float seconds)
        {
            var count = (IntPtr)queued;
            queued = 0;
            fixed (Command* commands = queue)
            fixed (Pose* into = poses)
            {
                Native.Check(Native.ludens_world_update(handle, commands, count, seconds, into, Count(poses)));
            }
        }

        /// <summary>A live agent's pose after the last <see cref="Update"/>.</summary>
        public Pose PoseOf(Agent agent) => poses[agent.Index];

        /// <summary>Takes one step, without queued commands or poses.</summary>
        public void Step() => Native.Check(Native.ludens_world_step(handle));

        /// <summary>Writes each agent's position at its index.</summary>
        public void ReadPositions(Vec3[] positions) => Read(positions, false);

        /// <summary>Writes each agent's velocity at its index.</summary>
        public void ReadVelocities(Vec3[] velocities) => Read(velocities, true);

        void Read(Vec3[] vectors, bool areVelocities)
        {
            // An empty array pins as null, which would mean that nothing is asked for.
            fixed (Vec3* into = vectors.Length > 0 ? vectors : new Vec3[1])
            {
                Native.Check(Native.ludens_world_read(
                    handle, areVelocities ? null : into, areVelocities ? into : null, Count(vectors)));
            }
        }

        /// <summary>Who arrived, got stuck or lost their way in the last step or update.</summary>
        public ArraySegment<StatusChange> Events()
        {
            IntPtr count;
            do
            {
                fixed (StatusChange* into = events)
                {
                    Native.Check(Native.ludens_world_events(handle, into, Count(events), out count));
                }
            }
            while (Fit(ref events, (int)count));
            return new ArraySegment<StatusChange>(events, 0, (int)count);
        }

        public Summary Summarize()
        {
            Native.Check(Native.ludens_world_summary(handle, out Summary summary));
            return summary;
        }

        /// <summary>Adds a solid polygon on the ground, or with two points a thin wall.</summary>
        public ulong AddPolygon(params Vec3[] points)
        {
            Native.Check(Native.ludens_obstacle_add_polygon(handle, points, Count(points), out ulong obstacle));
            return obstacle;
        }

        public ulong AddSphere(Vec3 centre, float radius)
        {
            Native.Check(Native.ludens_obstacle_add_sphere(handle, ref centre, radius, out ulong obstacle));
            return obstacle;
        }

        public void RemoveObstacle(ulong obstacle) =>
            Native.Check(Native.ludens_obstacle_remove(handle, obstacle));

        /// <summary>Lays a grid, by row and column, on the ground. An empty one takes it away.</summary>
        public void SetMap(bool[,] blocked, Vec3 origin, float cellSize)
        {
            var cells = new byte[blocked.Length];
            Buffer.BlockCopy(blocked, 0, cells, 0, cells.Length);
            IntPtr rows = (IntPtr)blocked.GetLength(0), columns = (IntPtr)blocked.GetLength(1);
            Native.Check(Native.ludens_world_set_map(handle, cells, columns, rows, ref origin, cellSize));
        }

        static IntPtr Count(Array items) => (IntPtr)items.Length;

        /// <summary>Returns whether the array had to grow.</summary>
        static bool Fit<T>(ref T[] items, int length)
        {
            if (items.Length >= length) return false;
            Array.Resize(ref items, Math.Max(length, 2 * items.Length));
            return true;
        }
    }
}
