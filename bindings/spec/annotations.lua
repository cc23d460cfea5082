---@meta
-- luacheck: ignore 111 112 113 121 122 212
-- What a spec file can use: blocks, hooks, assertions, spies, stubs, mocks and matchers.

---@alias busted.Body fun()

---A group of tests. A `#word` in a name is a tag.
---@param name string
---@param body busted.Body
function describe(name, body) end
context = describe

---A group whose changes to `_G` and `package.loaded` are undone when it ends.
---@param name string
---@param body busted.Body
function insulate(name, body) end

---A group whose globals and loaded modules outlive the group around it.
---@param name string
---@param body busted.Body
function expose(name, body) end

---A test. Without a body it is pending.
---@param name string
---@param body? busted.Body
function it(name, body) end
spec = it
test = it

---A test that is not run. Inside a test, ends that test as pending.
---@param name? string
---@param body? busted.Body
function pending(name, body) end

---Shuffles the tests of this group; `false` keeps their order.
---@param seed? integer|boolean
function randomize(seed) end

---Runs before each test of this group and of the groups inside it, outermost first.
---@param body busted.Body
function before_each(body) end

---Runs after each test of this group and of the groups inside it, innermost first.
---@param body busted.Body
function after_each(body) end

---Runs once, before the group's tests.
---@param body busted.Body
function setup(body) end
strict_setup = setup

---Runs once, after the group's tests.
---@param body busted.Body
function teardown(body) end
strict_teardown = teardown

---Runs once, before the group's first test, and not at all if none is selected.
---@param body busted.Body
function lazy_setup(body) end

---Runs once, after the group's tests, and not at all if none was selected.
---@param body busted.Body
function lazy_teardown(body) end

---Inside a test: runs when that test ends, however it ends.
---@param body busted.Body
function finally(body) end

---Modifiers chain with `.` or `_`; `not` and `no` negate. Other spellings work too, such as `has_no_error`.
---@class busted.Assertions
---@field is busted.Assertions
---@field are busted.Assertions
---@field has busted.Assertions
---@field does busted.Assertions
---@field a busted.Assertions
---@field an busted.Assertions
---@field no busted.Assertions
---@field Not busted.Assertions
---@field is_not busted.Assertions
---@field are_not busted.Assertions
---@field has_no busted.Assertions
---@field does_not busted.Assertions
---@field message fun(text: string): busted.Assertions the text to show if the assertion fails
---@field spy fun(spy: busted.Spy|function, message?: string): busted.SpyAssertions
---@field stub fun(stub: busted.Spy|function, message?: string): busted.SpyAssertions
---@field array fun(list: table): busted.Assertions for `holes`
---@field holes fun(length?: integer): integer?
---@field True busted.Check
---@field False busted.Check
---@field Nil busted.Check
---@field Function busted.Check
---@field boolean busted.Check
---@field number busted.Check
---@field string busted.Check
---@field table busted.Check
---@field userdata busted.Check
---@field thread busted.Check
---@field truthy busted.Check
---@field falsy busted.Check
---@field is_true busted.Check
---@field is_false busted.Check
---@field is_nil busted.Check
---@field is_not_nil busted.Check
---@field not_nil busted.Check
---@field is_boolean busted.Check
---@field is_number busted.Check
---@field is_string busted.Check
---@field is_table busted.Check
---@field is_function busted.Check
---@field is_userdata busted.Check
---@field is_truthy busted.Check
---@field is_falsy busted.Check
---@field equal busted.Compare by `==`
---@field equals busted.Compare by `==`
---@field are_equal busted.Compare
---@field not_equal busted.Compare
---@field same busted.Compare by contents, at any depth
---@field are_same busted.Compare
---@field not_same busted.Compare
---@field near fun(expected: number, actual: number, tolerance: number, message?: string)
---@field match busted.Search
---@field matches busted.Search
---@field not_matches busted.Search
---@field unique fun(list: table, deep?: boolean, message?: string)
---@field error busted.Raises
---@field errors busted.Raises
---@field has_error busted.Raises
---@field has_no_error busted.Raises
---@field has_no_errors busted.Raises
---@field error_matches busted.RaisesMatch
---@field error_match busted.RaisesMatch
---@field matches_error busted.RaisesMatch
---@field match_error busted.RaisesMatch
---@field returned_arguments fun(count: integer, ...: any)
---@field [string] any

---@alias busted.Check fun(value: any, message?: string)
---@alias busted.Compare fun(expected: any, actual: any, message?: string)
---@alias busted.Search fun(pattern: string, actual: any, init?: integer|string, plain?: boolean): ...: string
---@alias busted.Raises fun(body: function|table, expected?: any, message?: string): any
---@alias busted.RaisesMatch fun(body: function, pattern: string, init?: integer|string, plain?: boolean): ...: string

---@class busted.SpyAssertions
---@field was busted.SpyAssertions
---@field was_not busted.SpyAssertions
---@field called fun(times?: integer)
---@field was_called fun(times?: integer)
---@field was_not_called fun(times?: integer)
---@field called_at_least fun(times: integer)
---@field called_at_most fun(times: integer)
---@field called_more_than fun(times: integer)
---@field called_less_than fun(times: integer)
---@field called_with fun(...: any) values or matchers
---@field was_called_with fun(...: any)
---@field was_not_called_with fun(...: any)
---@field returned_with fun(...: any) values or matchers
---@field [string] any

---@class busted.Assert: busted.Assertions
---@field register fun(self, kind: busted.Kind, name: string, callback: function, positive?: string, negative?: string)
---@field unregister fun(self, kind: busted.Kind, name: string)
---@field snapshot fun(self): { revert: fun(self) }
---@field set_parameter fun(self, name: string, value: any)
---@field get_parameter fun(self, name: string): any
---@field add_formatter fun(self, formatter: fun(value: any): string?)
---@field remove_formatter fun(self, formatter: function)
---@overload fun(value: any, message?: any, ...: any): any, ...
assert = {}

---@alias busted.Kind "assertion"|"matcher"|"modifier"

---@class busted.Call
---@field vals any[] copies made at the time
---@field refs any[] the values themselves

---@class busted.Spy
---@field calls busted.Call[]
---@field returnvals busted.Call[]
---@field clear fun(self): busted.Spy forgets the calls so far
---@field revert fun(self): function puts the original back
---@overload fun(...: any): ...

---@class busted.SpyModule
---@field new fun(callback?: function): busted.Spy
---@field on fun(owner: table, key: any): busted.Spy
---@field is_spy fun(value: any): boolean
---@overload fun(callback?: function): busted.Spy
spy = {}

---@class busted.Answers
---@field returns fun(...: any): busted.Stub
---@field invokes fun(answer: function): busted.Stub

---@class busted.Stub: busted.Spy, busted.Answers
---@field by_default busted.Answers
---@field on_call_with fun(...: any): busted.Answers
---@overload fun(...: any): ...

---@class busted.StubModule
---@field new fun(owner?: table, key?: any, ...: any): busted.Stub
---@field is_stub fun(value: any): boolean
---@overload fun(owner?: table, key?: any, ...: any): busted.Stub
stub = {}

---@class busted.MockModule
---@field new fun(object: table, stubs?: boolean, answer?: function): table
---@field clear fun(object: table): table
---@field revert fun(object: table): table
---@overload fun(object: table, stubs?: boolean, answer?: function): table
mock = {}

---@class busted.Matcher
---@overload fun(value: any): boolean

---@class busted.Matchers
---@field _ busted.Matcher anything
---@field is busted.Matchers
---@field is_not busted.Matchers
---@field is_true fun(): busted.Matcher
---@field is_false fun(): busted.Matcher
---@field is_nil fun(): busted.Matcher
---@field is_not_nil fun(): busted.Matcher
---@field is_boolean fun(): busted.Matcher
---@field is_number fun(): busted.Matcher
---@field is_string fun(): busted.Matcher
---@field is_table fun(): busted.Matcher
---@field is_function fun(): busted.Matcher
---@field is_userdata fun(): busted.Matcher
---@field is_truthy fun(): busted.Matcher
---@field is_falsy fun(): busted.Matcher
---@field is_equal fun(value: any): busted.Matcher
---@field is_same fun(value: any): busted.Matcher
---@field is_ref fun(value: any): busted.Matcher that very table, not a copy
---@field is_near fun(value: number, tolerance: number): busted.Matcher
---@field is_unique fun(deep?: boolean): busted.Matcher
---@field matches fun(pattern: string, init?: integer, plain?: boolean): busted.Matcher
---@field all_of fun(...: busted.Matcher): busted.Matcher
---@field any_of fun(...: busted.Matcher): busted.Matcher
---@field none_of fun(...: busted.Matcher): busted.Matcher
---@field [string] any
match = {}
