using System;
using System.Reflection;
using System.Threading;
using UnityEngine;

// Runs the tutorial's script as Unity does, until it logs a line.
static class PlayMode
{
    static void Main(string[] args)
    {
        var script = new Playtest { address = args[0], playerName = args[1] };
        script.transform.position = new Vector3(1.5f, -2, 3);
        Call(script, "Start");
        while (Debug.Last == null)
        {
            Call(script, "Update");
            Thread.Sleep(5);
        }
        Console.Write(Debug.Last);
        Call(script, "OnDestroy");
    }

    static void Call(Playtest script, string method) =>
        typeof(Playtest).GetMethod(method, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);
}
