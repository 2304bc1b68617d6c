using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Something that vehicles keep out of and plan round. Each move makes them plan again.</summary>
    [AddComponentMenu("Ludens/Steering Obstacle")]
    public sealed class SteeringObstacle : MonoBehaviour
    {
        public enum Shape { Box, Sphere }

        public Shape shape = Shape.Box;
        [Tooltip("Before the transform's scale. A sphere is as wide as x. The default fits Unity's cube and sphere.")]
        public Vector3 size = Vector3.one;

        SteeringWorld world;
        ulong handle;
        Matrix4x4 placed;
        Vector3 placedSize;
        Shape placedShape;

        void OnEnable()
        {
            world = SteeringWorld.Current;
            placed = transform.localToWorldMatrix;
            placedSize = size;
            placedShape = shape;
            handle = shape == Shape.Sphere
                ? world.Core.AddSphere(world.ToCore(transform.position), Mathf.Abs(size.x * transform.lossyScale.x) / 2)
                : world.Core.AddPolygon(Corner(-1, -1), Corner(1, -1), Corner(1, 1), Corner(-1, 1));
        }

        void OnDisable()
        {
            if (handle != 0 && world != null) world.Core?.RemoveObstacle(handle);
            handle = 0;
        }

        void LateUpdate()
        {
            if (placed == transform.localToWorldMatrix && placedSize == size && placedShape == shape) return;
            OnDisable();
            OnEnable();
        }

        Vec3 Corner(float across, float along)
        {
            var corner = world.IsFlat
                ? new Vector3(across * size.x, along * size.y, 0)
                : new Vector3(across * size.x, 0, along * size.z);
            return world.ToCore(transform.TransformPoint(corner * 0.5f));
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.matrix = transform.localToWorldMatrix;
            if (shape == Shape.Box) Gizmos.DrawWireCube(Vector3.zero, size);
            else Gizmos.DrawWireSphere(Vector3.zero, size.x / 2);
        }
    }
}
