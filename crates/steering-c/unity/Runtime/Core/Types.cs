// The structs of ludens_steering.h, field for field. The header says what each field means.

using System;
using System.Runtime.InteropServices;

namespace Ludens.Core
{
    public enum Up : uint { None, X, Y, Z }

    public enum Avoidance : uint { Crowd, Orca, Off }

    public enum Blend : uint { Sum, Priority }

    public enum Status : uint { Idle, Moving, Arrived, Stuck, NoPath }

    public enum Gait : uint { Idle, Walk, Run }

    [Flags]
    public enum BodyFlags : uint { None = 0, Coasts = 1, Grounded = 2, MovedByGame = 4, Unyielding = 8 }

    public enum CommandKind : uint
    {
        Goal, PreferredVelocity, Cancel, Position, Teleport, Target, Weight, Force,
    }

    public enum BehaviourKind : uint
    {
        External, Seek, Flee, Arrive, Pursue, Evade, Wander, FollowPath, FollowFlow, AvoidObstacles,
        AvoidWalls, Contain, Interpose, Hide, Separation, Alignment, Cohesion, FollowLeader,
        Formation, Queue,
    }

    public enum ErrorCode { Ok, Argument, Handle, Pointer, Internal }

    /// <summary>A call that the library refused. The world is still usable.</summary>
    public sealed class SteeringException : Exception
    {
        public ErrorCode Code { get; }

        internal SteeringException(ErrorCode code, string message) : base(message)
        {
            Code = code;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public bool Is(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>Names an agent until it is removed. The default names none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Agent
    {
        public ulong Bits;

        /// <summary>Its place in lists of all agents. No other live agent has it.</summary>
        public int Index => (int)(Bits & uint.MaxValue);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Settings
    {
        public Up Up;
        public Avoidance Avoidance;
        public float Dt, ForceInterval;
        public uint MaxNeighbors, Threads;
        public ulong Seed;

        public static Settings Default => Native.ludens_default_settings();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        public float Radius, Mass, MaxSpeed, MaxForce, TurnRate, Priority;
        public float NeighborDist, TimeHorizon, TimeHorizonObstacles, GoalTolerance;
        public uint Layers, Mask;
        public BodyFlags Flags;

        public static Body Default => Native.ludens_default_body();

        public bool Is(Body other) =>
            Radius.Equals(other.Radius) && Mass.Equals(other.Mass)
            && MaxSpeed.Equals(other.MaxSpeed) && MaxForce.Equals(other.MaxForce)
            && TurnRate.Equals(other.TurnRate) && Priority.Equals(other.Priority)
            && NeighborDist.Equals(other.NeighborDist) && TimeHorizon.Equals(other.TimeHorizon)
            && TimeHorizonObstacles.Equals(other.TimeHorizonObstacles)
            && GoalTolerance.Equals(other.GoalTolerance)
            && Layers == other.Layers && Mask == other.Mask && Flags == other.Flags;
    }

    /// <summary>An agent as it starts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Spawn
    {
        public Vec3 Position, Velocity, Heading;
        public Body Body;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Command
    {
        public Agent Agent;
        public CommandKind Kind;
        public int Slot;
        public Vec3 Point, Vector;
        public float Amount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Pose
    {
        public Vec3 Position, Heading, Velocity;
        public float TurnSpeed;
        public Gait Gait;
        public Status Status;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct StatusChange
    {
        public Agent Agent;
        public Status Status;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Summary
    {
        public ulong Steps, Signature;
        public uint Agents, IndexBound, Arrived, Finished;
    }

    /// <summary>An agent, or if it names none a point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Target
    {
        public Agent Agent;
        public Vec3 Point;
    }

    /// <summary>One of an agent's behaviours. A weight of zero switches it off.</summary>
    public struct Rule
    {
        public BehaviourKind Kind;
        public float Weight, Speed, Distance, ViewAngle;
        public bool Closed;
        public Target Target, Other;
        public Vec3[] Points;
    }
}
