using System;
using System.Runtime.InteropServices;

namespace Ludens.Core
{
    /// <summary>The calls of ludens_steering.h. Those of every frame take pointers, since Mono
    /// would copy their arrays item by item.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "ludens_steering_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Behaviour
        {
            public BehaviourKind Kind;
            public float Weight, Speed, Distance, ViewAngle;
            public uint Closed;
            public Target Target, Other;
            public IntPtr Points, PointCount;
        }

        internal static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
            {
                throw new SteeringException(code, Marshal.PtrToStringUTF8(ludens_last_error()));
            }
        }

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr ludens_last_error();

        [DllImport(Library, CallingConvention = C)]
        internal static extern Settings ludens_default_settings();

        [DllImport(Library, CallingConvention = C)]
        internal static extern Body ludens_default_body();

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_create(
            ref Settings settings, out ulong world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_clone(ulong world, out ulong copy);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_destroy(ulong world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_set_settings(
            ulong world, ref Settings settings);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_step(ulong world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_update(
            ulong world, Command* commands, IntPtr commandCount, float seconds,
            Pose* poses, IntPtr poseCount);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_read(
            ulong world, Vec3* positions, Vec3* velocities, IntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_events(
            ulong world, StatusChange* events, IntPtr capacity, out IntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_summary(ulong world, out Summary summary);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_world_set_map(
            ulong world, byte[] blocked, IntPtr columns, IntPtr rows, ref Vec3 origin, float size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_agents_add(
            ulong world, Spawn[] vehicles, IntPtr count, [Out] Agent[] agents);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_agents_remove(
            ulong world, Agent[] agents, IntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_agents_set_body(
            ulong world, Agent[] agents, IntPtr count, ref Body body);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_agents_command(
            ulong world, Command[] commands, IntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_agents_steer(
            ulong world, Agent[] agents, IntPtr count, Behaviour[] behaviours,
            IntPtr behaviourCount, Blend blend);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_obstacle_add_polygon(
            ulong world, Vec3[] points, IntPtr count, out ulong obstacle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_obstacle_add_sphere(
            ulong world, ref Vec3 centre, float radius, out ulong obstacle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode ludens_obstacle_remove(ulong world, ulong obstacle);
    }
}
