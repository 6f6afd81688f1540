// Your own action types go here, and need no rebuild. docs/actions.md has the contract and an example.
export default {};
