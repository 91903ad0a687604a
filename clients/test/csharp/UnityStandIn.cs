// The signatures of Unity's that the package uses. Compiling against them checks its use of Lanyard, not of Unity.
namespace UnityEngine
{
    public class MonoBehaviour
    {
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
        }
    }

    public enum LogType
    {
        Error,
        Assert,
        Warning,
        Log,
        Exception,
    }

    public enum RuntimeInitializeLoadType
    {
        SubsystemRegistration,
    }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : System.Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType)
        {
        }
    }

    public static class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);

        public static event LogCallback logMessageReceivedThreaded
        {
            add { }
            remove { }
        }

        public static bool runInBackground { get; set; }

        public static string version => "";
    }

    public static class Screen
    {
        public static int width => 0;

        public static int height => 0;
    }

    public static class GUI
    {
        public static void Box(Rect position, string text)
        {
        }
    }

    public static class GUILayout
    {
        public static bool Button(string text) => false;

        public static string TextField(string text) => text;

        public static void Label(string text)
        {
        }
    }
}
