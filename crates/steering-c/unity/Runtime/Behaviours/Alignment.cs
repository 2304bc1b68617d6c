using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Goes the way that its neighbours face.</summary>
    [AddComponentMenu("Ludens/Behaviours/Alignment")]
    public sealed class Alignment : FlockSteering
    {
        internal override bool Describe(ref Rule rule) => Look(BehaviourKind.Alignment, ref rule);
    }
}
