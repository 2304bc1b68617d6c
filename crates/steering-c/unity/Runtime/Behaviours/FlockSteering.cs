using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>A rule of a flock, among the vehicles in view.</summary>
    public abstract class FlockSteering : Steering
    {
        [Min(0)] public float viewDistance = 4;
        [Tooltip("The whole width of the view, in degrees."), Range(1, 360)]
        public float viewAngle = 360;

        internal bool Look(BehaviourKind kind, ref Rule rule)
        {
            rule.Kind = kind;
            rule.Distance = viewDistance;
            rule.ViewAngle = viewAngle * Mathf.Deg2Rad;
            return true;
        }
    }
}
