// The signatures of Unity's that the sample uses. Compiling against them checks its use of Lanyard, not of Unity.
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

    public static class Application
    {
        public static bool runInBackground { get; set; }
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
