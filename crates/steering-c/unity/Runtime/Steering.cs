using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>
    /// One of a <see cref="Vehicle"/>'s behaviours. To write your own, extend it and override
    /// <see cref="CalculateForce"/>. Disable a behaviour to switch it off.
    /// </summary>
    [RequireComponent(typeof(Vehicle))]
    public abstract class Steering : MonoBehaviour
    {
        [Min(0)] public float weight = 1;

        Vehicle vehicle;
        Rule wanted, sent;
        Vec3 force, sentVelocity;

        public Vehicle Vehicle => vehicle != null ? vehicle : vehicle = GetComponent<Vehicle>();

        /// <summary>
        /// The force before its weight, usually a desired velocity less the present one, or zero
        /// when there is nothing to do. It is called once a frame.
        /// </summary>
        protected virtual Vector3 CalculateForce() => Vector3.zero;

        /// <summary>If you override it, call the base.</summary>
        protected virtual void OnEnable() => Vehicle.Notice(this);

        /// <summary>Fills in the native behaviour. Returns false if it lacks what it needs.</summary>
        internal virtual bool Describe(ref Rule rule) => true;

        /// <summary>Reads the fields, and returns whether they changed more than a command can say.</summary>
        internal bool Refresh()
        {
            wanted = default(Rule);
            if (!Describe(ref wanted)) wanted = default(Rule);
            else if (enabled) wanted.Weight = weight;
            if (wanted.Kind == BehaviourKind.External && wanted.Weight != 0)
            {
                SteeringWorld world = Vehicle.World;
                force = world.ToCore(CalculateForce());
            }
            bool isSame = wanted.Kind == sent.Kind && wanted.Closed == sent.Closed
                && wanted.Speed.Equals(sent.Speed) && wanted.Distance.Equals(sent.Distance)
                && wanted.ViewAngle.Equals(sent.ViewAngle)
                && wanted.Target.Agent.Bits == sent.Target.Agent.Bits
                && wanted.Other.Agent.Bits == sent.Other.Agent.Bits && wanted.Other.Point.Is(sent.Other.Point)
                && (wanted.Kind != BehaviourKind.FollowFlow || wanted.Target.Point.Is(sent.Target.Point))
                && wanted.Points?.Length == sent.Points?.Length;
            for (int i = 0; isSame && i < wanted.Points?.Length; i++) isSame = wanted.Points[i].Is(sent.Points[i]);
            return !isSame;
        }

        internal Rule Commit()
        {
            sent = wanted;
            sent.Points = (Vec3[])wanted.Points?.Clone();
            sentVelocity = default(Vec3);
            return sent;
        }

        internal void QueueChanges(int slot)
        {
            World core = Vehicle.World.Core;
            var command = new Command { Agent = Vehicle.Agent, Slot = slot };
            if (!wanted.Weight.Equals(sent.Weight))
            {
                command.Kind = CommandKind.Weight;
                command.Amount = sent.Weight = wanted.Weight;
                core.Queue(command);
            }
            // A force travels in the same field as a moving target's velocity.
            bool isExternal = wanted.Kind == BehaviourKind.External;
            Vec3 place = wanted.Target.Point;
            Vec3 velocity = isExternal ? force : VelocityBetween(sent.Target.Point, place);
            if (!velocity.Is(sentVelocity) || !place.Is(sent.Target.Point))
            {
                command.Kind = isExternal ? CommandKind.Force : CommandKind.Target;
                command.Point = sent.Target.Point = place;
                command.Vector = sentVelocity = velocity;
                core.Queue(command);
            }
        }

        static Vec3 VelocityBetween(Vec3 from, Vec3 to)
        {
            float rate = Time.deltaTime > 0 ? 1 / Time.deltaTime : 0;
            return new Vec3((to.X - from.X) * rate, (to.Y - from.Y) * rate, (to.Z - from.Z) * rate);
        }
    }
}
