using UnityEngine;

namespace Ludens
{
    /// <summary>
    /// Turns and moves the object as its <see cref="Vehicle"/> does, and drives an Animator. It moves
    /// a CharacterController or a Rigidbody that isn't kinematic if there is one, and else the transform.
    /// </summary>
    [AddComponentMenu("Ludens/Locomotion Controller"), RequireComponent(typeof(Vehicle)), DisallowMultipleComponent]
    public sealed class LocomotionController : MonoBehaviour
    {
        [Tooltip("Face the way it goes: with the z axis, or in 2D the y axis.")]
        public bool turns = true;
        [Tooltip("By default, the first among the children.")]
        public Animator animator;
        [Tooltip("A float, in units per second. A parameter that the Animator lacks is skipped.")]
        public string speedParameter = "Speed";
        [Tooltip("A float, in degrees per second to the right.")]
        public string turnParameter = "Turn";
        [Tooltip("An integer: 0 idle, 1 walk, 2 run.")]
        public string gaitParameter = "Gait";
        [Tooltip("Seconds over which the floats are smoothed."), Min(0)]
        public float damping = 0.1f;

        CharacterController character;
        Rigidbody body;
        /// <summary>The hashes of the parameters that the animator has, as of when it was last looked at.</summary>
        int? speedHash, turnHash, gaitHash;
        RuntimeAnimatorController inspected;
        float fallSpeed;

        bool HasCharacter => character != null && character.enabled;

        internal bool HasPhysics => HasCharacter || (body != null && !body.isKinematic);

        void OnEnable()
        {
            character = GetComponent<CharacterController>();
            body = GetComponent<Rigidbody>();
            if (animator == null) animator = GetComponentInChildren<Animator>();
            inspected = null;
            GetComponent<Vehicle>().Locomotion = this;
        }

        void OnDisable()
        {
            if (TryGetComponent(out Vehicle vehicle)) vehicle.Locomotion = null;
        }

        internal void Apply(Vehicle vehicle)
        {
            bool isFlat = vehicle.World.IsFlat;
            Move(vehicle, isFlat);
            if (turns)
            {
                transform.rotation = isFlat
                    ? Quaternion.LookRotation(Vector3.forward, vehicle.Heading)
                    : Quaternion.LookRotation(vehicle.Heading, Vector3.up);
            }
            if (animator != null && animator.isActiveAndEnabled) Animate(vehicle);
        }

        void Move(Vehicle vehicle, bool isFlat)
        {
            Vector3 velocity = vehicle.Velocity, place = vehicle.Position;
            bool falls = vehicle.grounded && !isFlat;
            if (HasCharacter)
            {
                fallSpeed = (character.isGrounded ? 0 : fallSpeed) + Physics.gravity.y * Time.deltaTime;
                if (falls) velocity.y = fallSpeed;
                else fallSpeed = 0;
                character.Move(velocity * Time.deltaTime);
            }
            else if (HasPhysics)
            {
#if UNITY_6000_0_OR_NEWER
                if (falls) velocity.y = body.linearVelocity.y;
                body.linearVelocity = velocity;
#else
                if (falls) velocity.y = body.velocity.y;
                body.velocity = velocity;
#endif
            }
            else
            {
                // The height of a walker, and the depth of a sprite, are the game's.
                if (falls) place.y = transform.position.y;
                if (isFlat) place.z = transform.position.z;
                transform.position = place;
            }
        }

        void Animate(Vehicle vehicle)
        {
            if (inspected != animator.runtimeAnimatorController)
            {
                inspected = animator.runtimeAnimatorController;
                speedHash = Find(speedParameter);
                turnHash = Find(turnParameter);
                gaitHash = Find(gaitParameter);
            }
            if (speedHash != null) animator.SetFloat(speedHash.Value, vehicle.Speed, damping, Time.deltaTime);
            if (turnHash != null) animator.SetFloat(turnHash.Value, vehicle.TurnSpeed, damping, Time.deltaTime);
            if (gaitHash != null) animator.SetInteger(gaitHash.Value, (int)vehicle.Gait);
        }

        int? Find(string parameter) =>
            System.Array.Find(animator.parameters, each => each.name == parameter)?.nameHash;
    }
}
