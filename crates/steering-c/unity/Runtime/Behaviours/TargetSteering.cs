using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>A behaviour that aims at something. Without a target it gives no force.</summary>
    public abstract class TargetSteering : Steering
    {
        [Tooltip("Any object. If it is a Vehicle, its heading and radius count too.")]
        public Transform target;
        [Tooltip("The speed that it aims for. 0 is the vehicle's maximum."), Min(0)]
        public float speed;

        internal bool Aim(BehaviourKind kind, ref Rule rule)
        {
            rule.Kind = kind;
            rule.Speed = speed;
            return Locate(target, ref rule.Target);
        }

        internal bool Locate(Transform thing, ref Target found)
        {
            if (thing == null) return false;
            if (thing.TryGetComponent(out Vehicle other) && other.World == Vehicle.World) found.Agent = other.Agent;
            else found.Point = Vehicle.World.ToCore(thing.position);
            return true;
        }
    }
}
