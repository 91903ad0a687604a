using System;
using System.Collections.Concurrent;
using System.Threading;

/// <summary>The lines that a test writes to this program, for a game loop that must not block on them.</summary>
internal static class Commands
{
    public static BlockingCollection<string> Read()
    {
        var commands = new BlockingCollection<string>();
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;)
            {
                commands.Add(line);
            }
            commands.CompleteAdding();
        }).Start();
        return commands;
    }
}
