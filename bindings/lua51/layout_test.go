package lua51

import "testing"

func TestTablesOfOneConstructorShareNothing(t *testing.T) {
	got := value(t, newVM(t, Options{}), `
		local function new() return { a = 1, b = 2, a = 3, c = 4 } end
		local function show(t)
			local text = ""
			for k, v in pairs(t) do text = text .. k .. v end
			return text
		end
		local first, second = new(), new()
		first.x, first.b = 5, nil
		second.y = 6
		second.x = 7
		return show(first) .. " " .. show(second) .. " " .. show(new())`)
	if want := "a3c4x5 a3b2c4y6x7 a3b2c4"; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
