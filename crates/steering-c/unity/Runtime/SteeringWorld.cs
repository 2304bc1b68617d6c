using System;
using System.Collections.Generic;
using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>
    /// Steps every <see cref="Vehicle"/> once a frame, in one native call. A scene without one gets
    /// one with the default settings. Disable it to pause.
    /// </summary>
    [AddComponentMenu("Ludens/Steering World"), DefaultExecutionOrder(-100), DisallowMultipleComponent]
    public sealed class SteeringWorld : MonoBehaviour
    {
        [Tooltip("Move in x and y, as 2D games do. Otherwise y is up. It is read once, on waking.")]
        public bool is2D;
        public Avoidance avoidance = Avoidance.Crowd;
        [Min(1)] public float stepsPerSecond = 60;
        [Tooltip("Seconds between a vehicle's updates of its behaviours. 0 is every step."), Min(0)]
        public float forceInterval;
        [Tooltip("How many of its nearest neighbours a vehicle avoids."), Range(0, 64)]
        public int maxNeighbors = 10;
        [Tooltip("Results don't depend on it."), Range(1, 32)]
        public int threads = 1;
        public int seed;

        static SteeringWorld current;
        readonly Dictionary<int, Vehicle> vehicles = new Dictionary<int, Vehicle>();
        /// <summary>A copy to loop over, since users' code may add and remove vehicles meanwhile.</summary>
        readonly List<Vehicle> roll = new List<Vehicle>();
        bool isFlat;

        public static SteeringWorld Current =>
            current != null ? current : new GameObject("Steering World").AddComponent<SteeringWorld>();

        /// <summary>The world underneath, for what the components don't offer.</summary>
        public World Core { get; private set; }

        internal bool IsFlat => isFlat;

        /// <summary>A vector as this world takes it.</summary>
        public Vec3 ToCore(Vector3 vector) => new Vec3(vector.x, vector.y, isFlat ? 0 : vector.z);

        public static Vector3 ToUnity(Vec3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

        internal Agent Join(Vehicle vehicle, Spawn spawn)
        {
            Agent agent = Core.Add(spawn)[0];
            vehicles[agent.Index] = vehicle;
            return agent;
        }

        internal void Leave(Agent agent)
        {
            vehicles.Remove(agent.Index);
            Core?.Remove(agent);
        }

        Settings Settings => new Settings
        {
            Up = isFlat ? Up.None : Up.Y,
            Avoidance = avoidance,
            Dt = 1 / stepsPerSecond,
            ForceInterval = forceInterval,
            MaxNeighbors = (uint)maxNeighbors,
            Threads = (uint)threads,
            Seed = (uint)seed,
        };

        void Awake()
        {
            isFlat = is2D;
            Core = new World(Settings);
            current = this;
        }

        void OnDestroy()
        {
            Core?.Dispose();
            Core = null;
        }

        void Update()
        {
            roll.Clear();
            foreach (Vehicle vehicle in vehicles.Values) roll.Add(vehicle);
            ForEach(vehicle => vehicle.BeforeStep());
            Attempt(this, world => world.Core.SetSettings(world.Settings));
            Attempt(this, world => world.Core.Update(Time.deltaTime));
            ForEach(vehicle => vehicle.AfterStep());
            foreach (StatusChange change in Core.Events())
            {
                bool isHere = vehicles.TryGetValue(change.Agent.Index, out Vehicle vehicle);
                if (isHere && vehicle.Agent.Bits == change.Agent.Bits) Attempt(vehicle, it => it.Announce(change.Status));
            }
        }

        void ForEach(Action<Vehicle> action)
        {
            foreach (Vehicle vehicle in roll)
            {
                if (vehicle.World == this) Attempt(vehicle, action);
            }
        }

        /// <summary>A bad field, or a fault in a user's code, doesn't stop the rest of the frame.</summary>
        static void Attempt<T>(T subject, Action<T> action) where T : Component
        {
            try
            {
                action(subject);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, subject);
            }
        }
    }
}
