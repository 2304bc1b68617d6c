using System;
using System.Collections.Generic;
using Ludens.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Ludens
{
    /// <summary>
    /// An agent of the <see cref="SteeringWorld"/>, driven by the <see cref="Steering"/> components
    /// beside it or by <see cref="SetDestination"/>. A <see cref="LocomotionController"/> makes the
    /// object move. Without one the game moves it, as it does a player, and others avoid it.
    /// Its fields may be changed at any time.
    /// </summary>
    [AddComponentMenu("Ludens/Vehicle"), DisallowMultipleComponent]
    public sealed class Vehicle : MonoBehaviour
    {
        [Min(0)] public float radius = 0.5f;
        [Min(0.001f)] public float mass = 1;
        [Min(0)] public float maxSpeed = 5;
        [Min(0)] public float maxForce = 50;
        [Tooltip("Degrees per second."), Min(0)]
        public float turnRate = 360;
        [Tooltip("Keeps to the ground plane, and avoids collisions there. Clear it for birds and fish.")]
        public bool grounded = true;
        [Tooltip("Keeps its velocity when no behaviour has a force. Otherwise it brakes.")]
        public bool coasts;
        [Tooltip("Gives way to others. Clear it for a player.")]
        public bool yields = true;
        [Tooltip("Two vehicles give way in inverse proportion to it."), Range(0.01f, 100)]
        public float priority = 1;
        [Tooltip("How near its destination counts as arrived. 0 is the radius."), Min(0)]
        public float stoppingDistance;
        [Tooltip("The layers whose vehicles it avoids and flocks with.")]
        public LayerMask heeds = ~0;
        [Tooltip("Add the behaviours' forces, or let the topmost that has one decide.")]
        public Blend blend = Blend.Sum;
        public UnityEvent onArrived = new UnityEvent();
        public UnityEvent onStuck = new UnityEvent();
        public UnityEvent onNoPath = new UnityEvent();

        readonly List<Steering> steerings = new List<Steering>();
        bool isListStale;
        Blend sentBlend;
        Body sentBody;
        Core.Pose pose;
        Vector3 lastPlace;

        public Vector3 Position => SteeringWorld.ToUnity(pose.Position);
        public Vector3 Velocity => SteeringWorld.ToUnity(pose.Velocity);
        /// <summary>A unit vector, which follows the velocity at the turn rate.</summary>
        public Vector3 Heading => SteeringWorld.ToUnity(pose.Heading);
        public float Speed => Velocity.magnitude;
        /// <summary>Degrees per second: positive to the right, or in 2D counter-clockwise.</summary>
        public float TurnSpeed => pose.TurnSpeed * Mathf.Rad2Deg;
        public Gait Gait => pose.Gait;
        public Status Status => pose.Status;
        /// <summary>Its world and its handle there, while it is enabled.</summary>
        public SteeringWorld World { get; private set; }
        public Agent Agent { get; private set; }

        internal LocomotionController Locomotion { get; set; }

        /// <summary>Goes to a point, round obstacles. It overrides behaviours until <see cref="Stop"/>.</summary>
        public void SetDestination(Vector3 point, float speed = 0) =>
            Order(CommandKind.Goal, point, speed);

        /// <summary>Keeps near a velocity. It overrides behaviours until <see cref="Stop"/>.</summary>
        public void SetDesiredVelocity(Vector3 velocity) => Order(CommandKind.PreferredVelocity, velocity);

        /// <summary>Forgets the destination or desired velocity.</summary>
        public void Stop() => Order(CommandKind.Cancel, Vector3.zero);

        /// <summary>Jumps to a point, and stands at rest.</summary>
        public void Warp(Vector3 point)
        {
            Order(CommandKind.Teleport, point);
            transform.position = lastPlace = point;
            pose.Position = World.ToCore(point);
            Physics.SyncTransforms();
        }

        void Order(CommandKind kind, Vector3 vector, float amount = 0)
        {
            if (!isActiveAndEnabled) throw new InvalidOperationException("The vehicle is disabled.");
            if (World == null) OnEnable();
            Vec3 value = World.ToCore(vector);
            World.Core.Obey(new Command { Agent = Agent, Kind = kind, Point = value, Vector = value, Amount = amount });
        }

        bool IsMovedByGame => Locomotion == null || Locomotion.HasPhysics;

        Body Body => new Body
        {
            Radius = radius,
            Mass = mass,
            MaxSpeed = maxSpeed,
            MaxForce = maxForce,
            TurnRate = turnRate * Mathf.Deg2Rad,
            Priority = priority,
            GoalTolerance = stoppingDistance,
            Layers = 1u << gameObject.layer,
            Mask = (uint)heeds.value,
            Flags = (grounded ? BodyFlags.Grounded : 0) | (coasts ? BodyFlags.Coasts : 0)
                | (yields ? 0 : BodyFlags.Unyielding) | (IsMovedByGame ? BodyFlags.MovedByGame : 0),
        };

        void OnEnable()
        {
            if (World != null) return;
            SteeringWorld world = SteeringWorld.Current;
            lastPlace = transform.position;
            Vec3 heading = world.ToCore(world.IsFlat ? transform.up : transform.forward);
            pose = new Core.Pose { Position = world.ToCore(lastPlace), Heading = heading };
            sentBody = Body;
            Agent = world.Join(this, new Spawn { Position = pose.Position, Heading = heading, Body = sentBody });
            World = world;
            isListStale = true;
        }

        void OnDisable()
        {
            if (World != null) World.Leave(Agent);
            World = null;
            Agent = default(Agent);
        }

        internal void Notice(Steering steering) => isListStale |= !steerings.Contains(steering);

        internal void BeforeStep()
        {
            Body body = Body;
            if (!body.Is(sentBody)) World.Core.SetBody(sentBody = body, Agent);
            bool rebuild = isListStale || blend != sentBlend || steerings.Exists(steering => steering == null);
            if (rebuild) GetComponents(steerings);
            foreach (Steering steering in steerings) rebuild |= steering.Refresh();
            // A user's CalculateForce may have disabled the vehicle.
            if (World == null) return;
            if (rebuild)
            {
                isListStale = false;
                sentBlend = blend;
                World.Core.Steer(steerings.ConvertAll(steering => steering.Commit()), blend, Agent);
            }
            for (int slot = 0; slot < steerings.Count; slot++) steerings[slot].QueueChanges(slot);
            if (IsMovedByGame || transform.position != lastPlace)
            {
                Vec3 place = World.ToCore(transform.position);
                World.Core.Queue(new Command { Agent = Agent, Kind = CommandKind.Position, Point = place });
            }
        }

        internal void AfterStep()
        {
            pose = World.Core.PoseOf(Agent);
            if (Locomotion != null) Locomotion.Apply(this);
            lastPlace = transform.position;
        }

        internal void Announce(Status status) =>
            (status == Status.Arrived ? onArrived : status == Status.Stuck ? onStuck : onNoPath).Invoke();

        void OnDrawGizmosSelected()
        {
            Gizmos.DrawWireSphere(transform.position, radius);
            Gizmos.DrawLine(transform.position, transform.position + Velocity);
        }
    }
}
