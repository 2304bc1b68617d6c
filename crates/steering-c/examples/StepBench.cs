// Times the crowd of step_bench.rs from C#.

using System;
using System.Diagnostics;
using Ludens.Core;

static class StepBench
{
    const int Agents = 10000, Steps = 200;

    static Vec3 Place(int index) => new Vec3(index % 100 * 2, index / 100 * 2);

    static void Time(string label, Action<World> frame)
    {
        using (var world = new World(Settings.Default))
        {
            for (int index = 0; index < Agents; index++)
            {
                Agent agent = world.Add(new Spawn { Position = Place(index), Body = Body.Default })[0];
                world.Obey(new Command { Agent = agent, Kind = CommandKind.Goal, Point = Place(index * 7919 % Agents) });
            }
            var watch = Stopwatch.StartNew();
            for (int step = 0; step < Steps; step++) frame(world);
            double each = watch.Elapsed.TotalMilliseconds / Steps;
            Console.WriteLine($"{label}: {each:F3} ms a step, signature {world.Summarize().Signature}");
        }
    }

    static void Main()
    {
        var positions = new Vec3[Agents];
        Time("positions", world =>
        {
            world.Step();
            world.ReadPositions(positions);
        });
        Time("poses", world => world.Update(Settings.Default.Dt));
    }
}
