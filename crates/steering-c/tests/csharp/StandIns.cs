// Just enough of UnityEngine to compile the components and run their frames outside Unity.
// Objects have a position and a scale, and remember the way they were told to face.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;
        public void AddListener(Action listener) => listeners += listener;
        public void Invoke() => listeners?.Invoke();
    }
}

namespace UnityEngine
{
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menu) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class DisallowMultipleComponent : Attribute { }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public class TextAreaAttribute : Attribute { public TextAreaAttribute(int min, int max) { } }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public struct Quaternion
    {
        internal Vector3 forward, up;
        public static Quaternion LookRotation(Vector3 forward, Vector3 up) => new Quaternion { forward = forward, up = up };
    }

    public struct Matrix4x4
    {
        internal Vector3 position, scale;
        public static bool operator ==(Matrix4x4 a, Matrix4x4 b) => a.Equals(b);
        public static bool operator !=(Matrix4x4 a, Matrix4x4 b) => !a.Equals(b);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public struct Bounds
    {
        public Vector3 min, max;
        public Bounds(Vector3 centre, Vector3 size) { min = centre - size * 0.5f; max = min + size; }
    }

    public struct LayerMask
    {
        public int value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)Math.PI / 180, Rad2Deg = 1 / Deg2Rad;
        public static float Abs(float value) => Math.Abs(value);
    }

    public static class Time { public static float deltaTime = 1f / 50; }

    public static class Physics
    {
        public static Vector3 gravity => new Vector3(0, -9.81f, 0);
        public static void SyncTransforms() { }
    }

    public static class Debug
    {
        public static readonly List<Exception> Logged = new List<Exception>();
        public static void LogException(Exception exception, Object context) => Logged.Add(exception);
    }

    public static class Gizmos
    {
        public static Matrix4x4 matrix;
        public static void DrawLine(Vector3 from, Vector3 to) { }
        public static void DrawWireCube(Vector3 centre, Vector3 size) { }
        public static void DrawWireSphere(Vector3 centre, float radius) { }
    }

    /// As in Unity, a destroyed object equals null.
    public class Object
    {
        internal bool destroyed;
        static object Live(Object it) => it?.destroyed == false ? it : null;
        public static bool operator ==(Object a, Object b) => Live(a) == Live(b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class GameObject : Object
    {
        public int layer;
        public readonly Transform transform;
        internal readonly List<Component> parts = new List<Component>();

        public GameObject(string name) { transform = AddComponent<Transform>(); }

        public T AddComponent<T>() where T : Component, new() => Add<T>(_ => { });

        /// Sets the fields before the component wakes, as loading a scene does.
        public T Add<T>(Action<T> setUp) where T : Component, new()
        {
            var part = new T { gameObject = this };
            setUp(part);
            parts.Add(part);
            Scene.Parts.Add(part);
            part.Send("Awake");
            part.Send("OnEnable");
            return part;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.parts.OfType<T>().FirstOrDefault();
        public T GetComponentInChildren<T>() => GetComponent<T>();
        public bool TryGetComponent<T>(out T found) => (found = GetComponent<T>()) != null;
        public void GetComponents<T>(List<T> found) { found.Clear(); found.AddRange(gameObject.parts.OfType<T>()); }

        internal void Send(string message) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    public class Transform : Component
    {
        public Vector3 position, lossyScale = Vector3.one;
        public Quaternion rotation = Quaternion.LookRotation(Vector3.forward, Vector3.up);
        public Vector3 forward => rotation.forward;
        public Vector3 up => rotation.up;
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { position = position, scale = lossyScale };
        public Vector3 TransformPoint(Vector3 p) => position + new Vector3(p.x * lossyScale.x, p.y * lossyScale.y, p.z * lossyScale.z);
    }

    public class Behaviour : Component
    {
        bool isOn = true;
        public bool isActiveAndEnabled => isOn;
        public bool enabled
        {
            get { return isOn; }
            set { if (isOn != value) Send((isOn = value) ? "OnEnable" : "OnDisable"); }
        }
    }

    public class MonoBehaviour : Behaviour { }

    public class Rigidbody : Component
    {
        public bool isKinematic;
        public Vector3 velocity;
    }

    /// It stands on a floor at height 0.
    public class CharacterController : Behaviour
    {
        public bool isGrounded => transform.position.y <= 0;
        public void Move(Vector3 motion)
        {
            transform.position += motion;
            transform.position.y = Math.Max(transform.position.y, 0);
        }
    }

    public class RuntimeAnimatorController : Object { }

    public class AnimatorControllerParameter
    {
        public string name;
        public int nameHash => name.GetHashCode();
    }

    public class Animator : Behaviour
    {
        public readonly Dictionary<string, float> Values = new Dictionary<string, float>();
        public RuntimeAnimatorController runtimeAnimatorController = new RuntimeAnimatorController();
        public AnimatorControllerParameter[] parameters => Values.Keys.Select(name => new AnimatorControllerParameter { name = name }).ToArray();
        public void SetInteger(int id, int value) => SetFloat(id, value, 0, 0);
        public void SetFloat(int id, float value, float damping, float dt) => Values[Values.Keys.Single(name => name.GetHashCode() == id)] = value;
    }

    /// The player loop, which Unity keeps to itself.
    public static class Scene
    {
        internal static readonly List<Component> Parts = new List<Component>();

        public static void Run(float seconds)
        {
            for (int frame = 0; frame < Math.Round(seconds / Time.deltaTime); frame++)
                foreach (string message in new[] { "Update", "LateUpdate" })
                    foreach (var part in Parts.OfType<MonoBehaviour>().Where(it => it.enabled).ToList())
                        part.Send(message);
        }

        public static void Destroy(Component part)
        {
            if (part is Behaviour) ((Behaviour)part).enabled = false;
            part.Send("OnDestroy");
            part.destroyed = true;
            part.gameObject.parts.Remove(part);
            Parts.Remove(part);
        }

        public static void Unload() => Parts.ToList().ForEach(Destroy);
    }
}
