using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Lanyard.Json;

/// <summary>Prints what the JSON reader and writer make of awkward input, for UnityPackageIT to judge.</summary>
internal static class JsonChecks
{
    public static void Run()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        string text = Write(0.1f, 2.4977542633108303E-296, float.NaN, long.MinValue, "\"\\\n汉\ud83d", new Dictionary<int, List<bool>>
        {
            [1] = new List<bool> { true, false },
            [2] = new List<bool>(),
        });
        Console.WriteLine(text);

        JsonValue json = JsonValue.Parse(" " + text.Replace(",", " ,\n").Replace("\\u000a", "\\n"));
        string again = Write(
            json["float"].AsFloat(),
            json["tiny"].AsDouble(),
            json["nan"].AsFloat(),
            json["long"].AsLong(),
            json["text"].AsString(),
            json["map"].AsMap(int.Parse, flags => flags.AsList(flag => flag.AsBool())));
        Console.WriteLine(again == text ? "read back the same" : again);

        JsonValue missing = json["missing"];
        Console.WriteLine($"zero values: {missing.AsInt()} [{json["none"].AsString()}] {missing.Items.Count} {missing["deeper"].AsBool()}");

        string[] bad = { "", "{\"a\":1", "[1,]", "\"open", "{} {}", "\"\\x\"", new string('[', 100_000) };
        Console.WriteLine($"refused {bad.Count(IsRefused)} of {bad.Length}");
    }

    public static void PrintBitsOfDoubles(string file)
    {
        List<double> values = JsonValue.Parse(File.ReadAllText(file)).AsList(value => value.AsDouble());
        Console.WriteLine(string.Join("\n", values.Select(BitConverter.DoubleToInt64Bits)));
    }

    private static string Write(float single, double tiny, float nan, long whole, string text, Dictionary<int, List<bool>> map)
    {
        return new JsonWriter().BeginObject()
            .Name("float").Value(single)
            .Name("tiny").Value(tiny)
            .Name("nan").Value(nan)
            .Name("long").Value(whole)
            .Name("text").Value(text)
            .Name("none").Value((string)null)
            .Name("map").Map(map, key => key.ToString(), (json, flags) => json.List(flags, (items, flag) => items.Value(flag)))
            .EndObject()
            .ToString();
    }

    private static bool IsRefused(string text)
    {
        try
        {
            JsonValue.Parse(text);
            return false;
        }
        catch (FormatException)
        {
            return true;
        }
    }
}
