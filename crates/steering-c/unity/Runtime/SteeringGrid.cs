using System;
using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>
    /// A grid on the ground, with its least corner at the transform. Its blocked cells and its border
    /// are walls, and <see cref="FollowFlow"/> needs it. It is read when enabled; a world has one.
    /// </summary>
    [AddComponentMenu("Ludens/Steering Grid")]
    public sealed class SteeringGrid : MonoBehaviour
    {
        [Tooltip("As seen from above: a line for each row, with . for open and # for blocked."), TextArea(8, 32)]
        public string rows = "....\n.##.\n....";
        [Min(0.001f)] public float cellSize = 1;

        SteeringWorld world;

        void OnEnable()
        {
            string[] lines = rows.Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
            var blocked = new bool[lines.Length, lines.Length > 0 ? lines[0].Length : 0];
            for (int row = 0; row < lines.Length; row++)
            {
                if (lines[row].Length != lines[0].Length)
                {
                    throw new FormatException($"Row {row + 1} has {lines[row].Length} cells, but the first has {lines[0].Length}.");
                }
                for (int column = 0; column < lines[row].Length; column++)
                {
                    blocked[lines.Length - 1 - row, column] = lines[row][column] != '.';
                }
            }
            world = SteeringWorld.Current;
            world.Core.SetMap(blocked, world.ToCore(transform.position), cellSize);
        }

        void OnDisable()
        {
            if (world != null) world.Core?.SetMap(new bool[0, 0], default(Vec3), 1);
        }
    }
}
